// @ts-check
// Describes the choice of event on the History page, and all that the host can do with one.
import { attempt } from "../shared/api.js";
import { button, card, choice, download, field, mainButton } from "../shared/controls.js";
import { openConfirmation, openDialog } from "../shared/dialog.js";
import { h } from "../shared/view.js";
import { sentences, t } from "../shared/words.js";
import { ENDS_PLAY, openEventRenaming, openNewEvent } from "./events.js";

/** @typedef {Schemas["EventState"]} HostedEvent */

/** @param {HostedEvent} event */
function openKeepsake({ uid }) {
  const href = `/api/occasions/${uid}/keepsake`; // it is in the TV's language, and not the page's
  openDialog(
    t("A keepsake"),
    h("p", {}, t("One file, which needs no internet. Open it in a browser to print it on A4.")),
    h("a.button.primary", { href, download: "" }, t("Save it")),
    h("a.button", { href: `${href}?pictures=true`, download: "" }, t("Save it with pictures")),
    h("p.quiet", {}, t("The pictures are of winning drops, and are cropped to the frame. People may show in them.")),
  );
}

/** @param {HostedEvent} event */
function actions(event) {
  const path = `occasions/${event.uid}`;
  /**
   * @param {string} opener the label of the button that asks
   * @param {string} label that of the button that acts
   * @param {string} words
   * @param {() => Promise<unknown>} act
   */
  const asking = (opener, label, words, act) => button(opener, () => openConfirmation(event.name, words, label, act));
  const change = () => attempt("PATCH", path, { open: !event.open });
  // Translators: "It" is an event, such as a wedding, here and in the next few.
  const finishing = sentences(t("Later matches are in no event. You can open it again."), ENDS_PLAY);
  const reopening = sentences(t("Its players and its list come back."), ENDS_PLAY);
  const deleting = t("Its players, matches, pictures and clips go for good.");
  return [
    mainButton(t("Keepsake…"), () => openKeepsake(event)),
    event.open
      ? asking(t("Finish…"), t("Finish"), finishing, change)
      : asking(t("Open again…"), t("Open again"), reopening, change),
    button(t("Rename…"), () => openEventRenaming(event)),
    // Translators: A verb, on a button.
    download(t("Export"), `${path}/export`),
    asking(t("Delete…"), t("Delete"), deleting, () => attempt("DELETE", path)),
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
  const labelled = events.map(({ uid, name, open }) => [uid, open ? t("{event} (now on)", { event: name }) : name]);
  return card(
    t("Events"),
    // Translators: It labels the choice of which event's matches are shown.
    field(t("Show"), choice([...labelled, ["none", t("Matches in no event")]], shown, onChoice)),
    h("div.row.even", {}, event && actions(event), button(t("Start an event…"), openNewEvent)),
  );
}
