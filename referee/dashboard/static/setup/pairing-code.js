// @ts-check
// The code on a kiosk's own TV, with which the first phone becomes the host. No other screen is given it.
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

/** @param {State} state */
export function pairingCode({ setup, address, switches }) {
  if (!setup.wants_host) return null;
  const { answer } = fetched("pairing", setup.run, address);
  if (!answer || !answer.link) return null;
  const code = [
    h("img", { src: `/api/qr/pairing?at=${address}&run=${setup.run}`, alt: t("QR code for the host") }),
    h("p", {}, t("Join the same Wi-Fi as the referee, and scan this. The first phone to do so runs the game.")),
  ];
  const noNetwork = h("p", {}, t("The referee is on no network. Plug a network lead into it, or switch its Wi-Fi on."));
  return h("section.pairing", {}, h("h2", {}, t("Become the host")), switches.lan.trouble ? noNetwork : code);
}
