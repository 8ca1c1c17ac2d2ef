// The virtual LED strip.
import { subscribe } from "../shared/api.js";
import { put, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";

// An LED at a tenth of its power still looks bright, and a screen's pixel does not.
const asSeen = (level) => Math.round(30 + 225 * (level / 255) ** 0.45);

export function createStrip(signal) {
  const element = svg("svg", {
    class: "strip",
    viewBox: "-0.6 -0.6 9.2 8.2",
    role: "img",
    "aria-label": t("The LEDs"),
  });
  const show = ({ places, colours }) => {
    const r = Math.min(0.38, 16 / places.length);
    const led = ([x, y], index) => svg("circle", { cx: x, cy: 7 - y, r, fill: `rgb(${colours[index].map(asSeen)})` });
    put(element, places.map(led));
  };
  subscribe("leds", show, { signal });
  return element;
}
