// @ts-check
// The host's page for the referee itself: backups, reports, and the way to stop it.
import { attempt } from "../shared/api.js";
import { button, card, download } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { fetched } from "../shared/fetched.js";
import { h, partOf } from "../shared/view.js";
import { backupCard } from "./backup.js";
import { WHERE_TO_SEND, sizeOf } from "./report-words.js";
import { tellTime, untilNextRun } from "./runs.js";

const SHOWN_AT_FIRST = 5;

let deletions = 0;
let showsAll = false;

/** @param {Schemas["ListedReport"]} report */
function reportRow({ name, bytes, made_at, by_itself }) {
  const when = made_at ? new Date(made_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : name;
  const remove = async () => {
    await attempt("DELETE", `reports/${name}`);
    deletions += 1;
  };
  return h(
    "li.report",
    { key: name },
    h(
      "div",
      {},
      h("p", {}, when),
      h("p.quiet", {}, by_itself ? "After a correction" : "Saved by you", " · ", sizeOf(bytes)),
    ),
    download("Download", `reports/${name}`),
    button("Delete", remove),
  );
}

/** @param {State} state */
function reportsCard(state) {
  const { answer: reports = [] } = fetched("reports", deletions, state.revision);
  const showAll = () => {
    showsAll = true;
  };
  return card(
    "Fault reports",
    h(
      "p",
      {},
      "Whenever you correct the referee, it keeps a report with no picture and no name. They help to mend it.",
    ),
    h("p.quiet", {}, reports.length ? WHERE_TO_SEND : "There are none yet."),
    h("ul.stack", {}, (showsAll ? reports : reports.slice(0, SHOWN_AT_FIRST)).map(reportRow)),
    !showsAll && reports.length > SHOWN_AT_FIRST && button("Show them all", showAll),
  );
}

/** @param {State} state */
function stopCard(state) {
  if (state.setup.is_kiosk) {
    return card("Stopping", h("p", {}, "Switch its computer off. Each call is on record as soon as it is made."));
  }
  const stop = async () => {
    const isStopping = await attempt("POST", "stop");
    const words = "You can close this page. To start it again, double-click the same file as before.";
    if (isStopping) untilNextRun(state, "The referee has stopped", words).then(() => location.replace("/"));
    return isStopping;
  };
  const ask = () =>
    openConfirmation("Stop the referee?", "The match at the frame ends, and stays on record.", "Stop it", stop);
  return card("Stopping", h("p", {}, "Closing this page leaves the referee running."), button("Stop the referee", ask));
}

/** @param {State} state */
function settingsView(state) {
  tellTime(state);
  const columns = state.setup.is_demo
    ? [h("div.stack", {}, stopCard(state))]
    : [h("div.stack", {}, stopCard(state), backupCard(state)), h("div.stack", {}, reportsCard(state))];
  return [h("h1", {}, "Settings"), h("div.columns", {}, columns)];
}

export const settingsPage = () => partOf(settingsView);
