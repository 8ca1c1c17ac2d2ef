// @ts-check
// The dashboard: one page at a time, chosen by the address's hash, and fed by one WebSocket.
import { phoneFoulScreen } from "./game/foul-screen.js";
import { livePage } from "./game/live.js";
import { historyPage } from "./history/history.js";
import { playerPage } from "./history/player.js";
import { replayPage } from "./history/replay.js";
import { request } from "./shared/api.js";
import { pause } from "./shared/dom.js";
import { keepWordsFitted } from "./shared/fitting.js";
import { followGame, show } from "./shared/game.js";
import { languageChoice, tidyAddress } from "./shared/language-choice.js";
import { speak } from "./shared/speech.js";
import { h, kept, redraw } from "./shared/view.js";
import { t } from "./shared/words.js";

const RETRY_MS = 1000;
/** @type {Route[]} */
const ROUTES = [
  // Translators: The tab of the game being played, of about 10 letters at most.
  { name: "", tab: t("Live"), open: livePage },
  // Translators: The tab of the matches on record, of about 10 letters at most, and its page's heading.
  { name: "history", tab: t("History"), open: historyPage },
  { name: "match", under: "history", open: replayPage },
  { name: "player", under: "history", open: playerPage },
];

/** Asks who is looking, until the referee answers. */
async function meetVisitor() {
  for (;;) {
    try {
      return /** @type {Visitor} */ (await request("GET", "visitor"));
    } catch {
      await pause(RETRY_MS);
    }
  }
}

/**
 * @param {State} state
 * @param {Route[]} routes
 * @param {Route} shown
 */
function header({ event }, routes, shown) {
  const current = shown.under === undefined ? shown.name : shown.under;
  /** @param {Route} route */
  const tabOf = ({ name, tab }) =>
    tab && h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, tab);
  const icon = h("img", { src: "/static/icon.svg", alt: "", width: 32, height: 32 });
  return h(
    "header.top",
    {},
    h("a.brand", { href: "#/" }, icon, h("span.unbroken", {}, event ? event.name : t("Giant Four"))),
    h("nav.fitted", { "aria-label": t("Pages") }, routes.map(tabOf), h("a", { href: "/tv" }, t("TV"))),
    languageChoice(),
  );
}

async function start() {
  tidyAddress();
  const visitor = await meetVisitor();
  const host = visitor.host ? await import("./host.js") : null;
  const routes = [...ROUTES, ...(host ? host.ROUTES : [])];
  let visits = 0;

  /** @param {State} state */
  const dashboard = (state) => {
    const [, name, ...parts] = location.hash.split("/");
    const route = routes.find((each) => each.name === name) || routes[0];
    const key = `page ${name} ${visits}`;
    const page = kept(key, (signal) => route.open({ signal, visitor, host, parts }));
    return [header(state, routes, route), h("main", { key }, host && host.languageOffer(state), page(state))];
  };

  document.body.classList.toggle("host", visitor.host);
  show(dashboard);
  show((state) => [phoneFoulScreen(state, host), host && host.dropCurtain()]);
  addEventListener("hashchange", () => {
    visits += 1;
    scrollTo(0, 0);
    redraw();
  });
  keepWordsFitted();
  followGame(speak);
}

start();
