// For spectators: the board, the score and the way to join. Nothing here could help a player.
import { pairingCode } from "../setup/pairing-code.js";
import { followGame } from "../shared/api.js";
import { html, put, write } from "../shared/dom.js";
import { createFoulScreen } from "../shared/foul.js";
import { notices } from "../shared/notices.js";
import { createScoreboard } from "../shared/scoreboard.js";
import { speak } from "../shared/speech.js";
import { partOf } from "../shared/view.js";
import { stayAwake } from "../shared/wake.js";
import { createCelebration } from "./celebration.js";
import { createCodes } from "./codes.js";
import { createControls } from "./controls.js";
import { keepWordsFitted } from "./fitting.js";
import { createStage, isIdle } from "./stage.js";
import { createListPanel } from "./tv-list.js";

const overlay = new URLSearchParams(location.search).has("overlay");
history.replaceState(null, "", overlay ? "/tv?overlay" : "/tv");
document.documentElement.classList.toggle("overlay", overlay);
const [stage, scoreboard] = [createStage(overlay), createScoreboard({ brief: true })];
const showFoul = overlay ? () => {} : createFoulScreen();
const [title, notice] = [html("p.event", { dir: "auto" }), html("p.pill", { role: "alert", hidden: true })];
const recording = html("p.recording", {}, "Filming clips of wins and fouls");
const [panel, codes, celebration] = [createListPanel(), createCodes(), createCelebration()];
const beside = [scoreboard.headline, scoreboard.sides, scoreboard.status, notice];
put(
  document.querySelector("main"),
  stage.element,
  html("div.panel", {}, html("div", {}, overlay ? beside : [title, beside, panel.element, codes.element, recording])),
);
const pairing = partOf(pairingCode);
if (!overlay) document.body.append(celebration.element, pairing.element, createControls());
stayAwake();
keepWordsFitted();

followGame((state) => {
  scoreboard.show(state);
  scoreboard.status.hidden = !state.paused && (state.status === "watching" || state.status === "round_over");
  const missed = state.player_list?.missed.join(" and ");
  write(notice, notices(state)[0] ?? (missed ? `${missed} did not come, and have lost their turn.` : ""));
  notice.hidden = !notice.textContent || !scoreboard.status.hidden;
  write(title, state.event?.name ?? "");
  recording.hidden = !state.switches.clips.on || state.paused;
  document.body.classList.toggle("idle", !overlay && isIdle(state));
  scoreboard.sides.hidden = !overlay && state.first_to === 1 && Boolean(state.winner);
  stage.show(state);
  if (!overlay) for (const part of [panel, codes, celebration, pairing]) part.show(state);
  showFoul(state);
}, speak);
