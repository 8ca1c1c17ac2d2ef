// @ts-check
// Lets the host put another of this computer's addresses into the QR codes.
import { attempt } from "../shared/api.js";
import { field, html, put, select } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** It shows only where there is a choice. */
export function addressChoice() {
  const element = html("div.stack");
  attempt("GET", "addresses").then((/** @type {string[]} */ addresses = []) => {
    const list = select(addresses.map((address) => [address, address]));
    list.onchange = () => attempt("PUT", "addresses", { address: list.value });
    put(element, addresses.length > 1 && field(t("If a phone can't open the QR code, try another address"), list));
  });
  return element;
}
