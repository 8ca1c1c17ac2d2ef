// @ts-check
// The forms that start an event, and rename one.
import { openDialog, toast } from "../shared/dialog.js";
import { field, html } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";
import { sentences, t } from "../shared/words.js";

/** @typedef {Schemas["EventState"]} HostedEvent */

export const ENDS_PLAY = t("Any game at the frame ends.");

/** @param {string} [value] */
const titleBox = (value) => html("input", { type: "text", maxlength: 80, autocomplete: "off", value });

export function openNewEvent() {
  const name = titleBox();
  const start = async () => {
    if (!(await submit(form, { name }, "POST", "occasions", { name: name.value }))) return;
    dialog.close();
    // Translators: "It" is an event, such as a wedding.
    toast(t("It has begun. For guests to join by themselves, start a walk-up line under List of players."));
  };
  const words = sentences(t("It has its own players, lists and history, and guests see no others."), ENDS_PLAY);
  const parts = [field(t("Title, for the TV"), name), html("p.quiet", {}, words)];
  const form = formOf(start, parts, html("button.primary", {}, t("Start the event")));
  const dialog = openDialog(t("Start an event"), form);
}

/** @param {HostedEvent} event */
export function openEventRenaming(event) {
  const name = titleBox(event.name);
  const save = async () =>
    (await submit(form, { name }, "PATCH", `occasions/${event.uid}`, { name: name.value })) && dialog.close();
  const form = formOf(save, field(t("Title"), name), html("button.primary", {}, t("Save")));
  const dialog = openDialog(t("Rename the event"), form);
}
