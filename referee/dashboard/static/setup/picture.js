// The camera's picture, fetched again as soon as the last has come.
import { link } from "../shared/api.js";
import { html, pause } from "../shared/dom.js";
import { currentState } from "../shared/game.js";
import { draw, h } from "../shared/view.js";
import { t } from "../shared/words.js";

const INTERVAL_MS = 150;
const STILL = t("No picture is coming from the camera.");

/** It stops when `signal` aborts, and waits while `wanted()` is false. A picture that has stopped is greyed, and says so. */
export function livePicture(path, signal, wanted) {
  const image = html("img", { alt: t("What the camera sees"), draggable: "false" });
  (async () => {
    for (; !signal.aborted; await pause(INTERVAL_MS)) {
      const response = wanted() && !document.hidden && (await fetch(`/api/${path}`).catch(() => null));
      const jpeg = response?.ok && (await response.blob().catch(() => null));
      if (!jpeg) continue;
      const last = image.src;
      image.src = URL.createObjectURL(jpeg);
      await image.decode().catch(() => {});
      URL.revokeObjectURL(last);
    }
    URL.revokeObjectURL(image.src);
  })();
  return draw(html("div"), () => {
    const isStill = link.isLost || !currentState().has_picture;
    return h("div", { class: isStill && "still" }, image, isStill && h("p", { role: "status" }, STILL));
  });
}
