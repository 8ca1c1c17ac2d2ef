// @ts-check
// Describes the choice of event on the History page, and all that the host can do with one.
import { attempt } from "../shared/api.js";
import { button, card, choice, download, field, mainButton } from "../shared/controls.js";
import { openConfirmation, openDialog } from "../shared/dialog.js";
import { h } from "../shared/view.js";
import { ENDS_PLAY, openEventRenaming, openNewEvent } from "./events.js";

/** @typedef {Schemas["EventState"]} HostedEvent */

/** @param {HostedEvent} event */
function openKeepsake({ uid }) {
  openDialog(
    "A keepsake",
    h("p", {}, "One file, which needs no internet. Open it in a browser to print it on A4."),
    download("Save it", `occasions/${uid}/keepsake`, { class: "primary" }),
    download("Save it with pictures", `occasions/${uid}/keepsake?pictures=true`),
    h("p.quiet", {}, "The pictures are of winning drops, and are cropped to the frame. People may show in them."),
  );
}

/** @param {HostedEvent} event */
function actions(event) {
  const path = `occasions/${event.uid}`;
  /**
   * @param {string} label
   * @param {string} words
   * @param {() => Promise<unknown>} act
   */
  const asking = (label, words, act) => button(`${label}…`, () => openConfirmation(event.name, words, label, act));
  const change = () => attempt("PATCH", path, { open: !event.open });
  return [
    mainButton("Keepsake…", () => openKeepsake(event)),
    event.open
      ? asking("Finish", `Later matches are in no event. You can open it again. ${ENDS_PLAY}`, change)
      : asking("Open again", `Its players and its list come back. ${ENDS_PLAY}`, change),
    button("Rename…", () => openEventRenaming(event)),
    download("Export", `${path}/export`),
    asking("Delete", "Its players, matches, pictures and clips go for good.", () => attempt("DELETE", path)),
  ];
}

/**
 * @param {HostedEvent[]} events
 * @param {string} shown an event's uid, or "none"
 * @param {(uid: string) => void} onChoice
 */
export function eventsCard(events, shown, onChoice) {
  if (!events.length) return null;
  const event = events.find(({ uid }) => uid === shown);
  /** @type {[string, string][]} */
  const labelled = events.map(({ uid, name, open }) => [uid, open ? `${name} (now on)` : name]);
  return card(
    "Events",
    field("Show", choice([...labelled, ["none", "Matches in no event"]], shown, onChoice)),
    h("div.row.even", {}, event && actions(event), button("Start an event…", openNewEvent)),
  );
}
