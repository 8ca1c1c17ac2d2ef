// @ts-check
// The QR codes by which guests get onto the Wi-Fi, and to the referee.
import { attempt } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { fetched } from "../shared/fetched.js";
import { h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";

/**
 * @param {string} path
 * @param {string} alt
 * @param {string} words
 * @param {string} detail
 */
const code = (path, alt, words, detail) =>
  h(
    "figure",
    {},
    h("img", { src: `/api/qr/${path}`, alt }),
    h("figcaption", {}, h("strong", {}, words), h("span", {}, detail)),
  );

/** @param {State} state */
export function codes({ address, switches: { lan }, wifi, player_list: list }) {
  /** @type {Visitor | undefined} */
  const visitor = fetched("visitor", address, lan).answer;
  if (lan.trouble) return h("p.quiet", {}, lan.trouble);
  if (!visitor) return null;
  if (!lan.on || !visitor.join_link) {
    return (
      visitor.host &&
      h(
        "div",
        {},
        button(t("Let phones join"), () => attempt("PUT", "switches", { lan: true })),
      )
    );
  }
  const [alone, second] =
    list && list.open ? [t("Scan to play"), t("2. Scan to play")] : [t("Scan to follow"), t("2. Scan to follow")];
  return h(
    "div.codes",
    { class: wifi && "both" },
    wifi && code(`wifi?at=${kept(`Wi-Fi ${wifi}`, Date.now)}`, t("QR code of the Wi-Fi"), t("1. Wi-Fi"), wifi),
    code(`join?at=${address}`, t("QR code of the dashboard"), wifi ? second : alone, new URL(visitor.join_link).host),
  );
}
