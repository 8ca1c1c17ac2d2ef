// @ts-check
// The forms that start an event, and rename one.
import { openDialog, toast } from "../shared/dialog.js";
import { field, html } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";

/** @typedef {Schemas["EventState"]} HostedEvent */

export const ENDS_PLAY = "Any game at the frame ends.";

/** @param {string} [value] */
const titleBox = (value) => html("input", { type: "text", maxlength: 80, autocomplete: "off", value });

export function openNewEvent() {
  const name = titleBox();
  const start = async () => {
    if (!(await submit(form, { name }, "POST", "occasions", { name: name.value }))) return;
    dialog.close();
    toast("It has begun. For guests to join by themselves, start a walk-up line under List of players.");
  };
  const words = `It has its own players, lists and history, and guests see no others. ${ENDS_PLAY}`;
  const parts = [field("Title, for the TV", name), html("p.quiet", {}, words)];
  const form = formOf(start, parts, html("button.primary", {}, "Start the event"));
  const dialog = openDialog("Start an event", form);
}

/** @param {HostedEvent} event */
export function openEventRenaming(event) {
  const name = titleBox(event.name);
  const save = async () =>
    (await submit(form, { name }, "PATCH", `occasions/${event.uid}`, { name: name.value })) && dialog.close();
  const form = formOf(save, field("Title", name), html("button.primary", {}, "Save"));
  const dialog = openDialog("Rename the event", form);
}
