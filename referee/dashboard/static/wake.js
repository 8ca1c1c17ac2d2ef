// Keeps the screen on, where the browser allows it. The lock is lost whenever the page is hidden.

export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask); // Safari wants a tap first
  ask();
}
