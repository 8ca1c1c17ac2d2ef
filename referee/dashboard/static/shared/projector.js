// @ts-check
// Shows a clip still by still, which any browser can do, and at any speed.
import { request } from "./api.js";
import { html, pause } from "./dom.js";
import { t } from "./words.js";

/** @param {string} path */
export function createProjector(path) {
  const element = html("img.clip", { alt: t("What the camera saw") });
  /** @type {Promise<{ times: number[], jpegs: string[] } | null>} */
  const loading = request("GET", `${path}?format=reel`).catch(() => null);
  /** The times are in seconds from the call. It gives false if it could not start, or has been taken off the page. */
  const play = async ({ from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY, rate = 1 } = {}) => {
    const reel = await loading;
    const stills = reel ? reel.times.map((t, index) => ({ t, jpeg: reel.jpegs[index] })) : [];
    const wanted = stills.filter(({ t }) => from <= t && t <= to);
    const startMs = performance.now();
    for (const { t, jpeg } of wanted) {
      await pause(startMs + (1000 * (t - wanted[0].t)) / rate - performance.now());
      if (!element.isConnected) return false;
      element.src = `data:image/jpeg;base64,${jpeg}`;
    }
    return wanted.length > 0;
  };
  return { element, play };
}
