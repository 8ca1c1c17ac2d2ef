// @ts-check
// Tells a browser that is too old for the pages what to do instead. It is no module, so that any browser can run it.
// The style sheets' `min` came with Chromium 79, and BigInt with Safari 14.
if (!(window.CSS && CSS.supports && CSS.supports("width", "min(1px, 2px)") && window.BigInt)) {
  document.documentElement.className = "too-old";
}
