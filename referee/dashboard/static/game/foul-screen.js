// @ts-check
// Fills a phone's screen while play is held: what happened, where, and the ways on.
import { mainButton } from "../shared/controls.js";
import { CAPTIONS, foulPicture, loopingClip } from "../shared/evidence.js";
import { foulBoard, foulScreen } from "../shared/foul.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

const TITLES = {
  // Translators: This and the next five are the large headings of fouls.
  out_of_turn: t("Out of turn"),
  disc_removed: t("Disc taken out"),
  floating_disc: t("Disc jammed"),
  full_column: t("Column full"),
  board_shifted: t("Frame knocked"),
  move_after_end: t("The round is over"),
};

/** @param {State} state */
function seen({ foul, clip }) {
  if (!foul) return null;
  if (clip) return h("div.seen", {}, loopingClip(clip));
  const figures = foul.pictures.map((moment) =>
    h("figure", {}, foulPicture(foul, moment), h("figcaption", {}, CAPTIONS[moment])),
  );
  return figures.length > 0 && h("div.seen", {}, figures);
}

/**
 * @param {State} state
 * @param {Host | null} host
 */
export function phoneFoulScreen(state, host) {
  const { foul, recent } = state;
  return foulScreen(state, (close) =>
    h(
      "div.screenful",
      {},
      h("h2", { id: "foul-title" }, foul ? TITLES[foul.kind] : t("That doesn't add up")),
      h("p", {}, foul ? foul.text : state.status_text),
      recent.length > 0 && recent[0].type === "no_win" && h("p", {}, recent[0].text),
      h("div.fill", {}, foulBoard(state)),
      seen(state),
      host ? host.foulChoices(state, close) : mainButton(t("Close"), close),
    ),
  );
}
