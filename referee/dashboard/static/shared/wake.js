// Keeps the screen on, where the browser allows it. The lock is lost whenever the page is hidden.
import { toast } from "./dialog.js";
import { button, html } from "./dom.js";
import { t } from "./words.js";

const WILL_SLEEP = t("This page can't keep the screen on. Turn off Auto-Lock, or sleep, in the device's settings.");
const UNATTENDED_MS = 15000;

export function stayAwake() {
  if (document.documentElement.classList.contains("overlay")) return; // it is part of a broadcast, and has no screen
  if (!("wakeLock" in navigator)) return toast(WILL_SLEEP);
  // Safari wants a tap first, and an iPhone tells only of taps on a control.
  const offer = html("div.toast.notice", {}, t("The screen may go to sleep."), button(t("Keep it on"), null));
  const ask = (onRefusal) => navigator.wakeLock.request("screen").then(() => offer.remove(), onRefusal);
  const showOffer = () => {
    document.body.append(offer);
    if (!navigator.maxTouchPoints) setTimeout(() => offer.remove(), UNATTENDED_MS); // nobody may be there to tap a TV
  };
  const askUntapped = () => document.hidden || ask(showOffer);
  document.addEventListener("visibilitychange", askUntapped);
  document.addEventListener("click", ({ target }) => ask(() => offer.contains(target) && toast(WILL_SLEEP)));
  askUntapped();
}
