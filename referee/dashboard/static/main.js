// The dashboard: one page at a time, chosen by the address's hash, and fed by one WebSocket.
import { followGame, request } from "./shared/api.js";
import { cameraPage } from "./setup/camera.js";
import { followInCorrections, foulChoices } from "./game/corrections.js";
import { pause, put, write } from "./shared/dom.js";
import { createFoulScreen } from "./shared/foul.js";
import { historyPage } from "./history/history.js";
import { livePage } from "./game/live.js";
import { replayPage } from "./history/replay.js";
import { settingsPage } from "./setup/settings.js";
import { speak } from "./shared/speech.js";

const RETRY_MS = 1000;

history.replaceState(null, "", `/${location.hash}`); // the key is in a cookie by now
let visitor, state, page, leaving;
while (!(visitor = await request("GET", "visitor").catch(() => pause(RETRY_MS))));
document.body.classList.toggle("host", visitor.host);
const showFoul = createFoulScreen(foulChoices);

function route() {
  const [, name, id, round] = location.hash.split("/");
  const pages = { history: historyPage, match: replayPage, camera: visitor.host && cameraPage };
  pages.settings = visitor.host && settingsPage;
  const create = (Object.hasOwn(pages, name) && pages[name]) || livePage;
  leaving?.abort();
  leaving = new AbortController();
  page = create(leaving.signal, visitor, Number(id), Number(round));
  page.show(state);
  put(document.querySelector("main"), page.element);
  const tab = create === livePage ? "live" : create === replayPage ? "history" : name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.dataset.page === tab ? "page" : null;
  scrollTo(0, 0);
}

addEventListener("hashchange", () => state && route());
followGame((next) => {
  state = next;
  write(document.querySelector(".brand span"), state.event?.name ?? "Giant Four");
  if (page) page.show(state);
  else route();
  showFoul(state);
  followInCorrections(state);
}, speak);
