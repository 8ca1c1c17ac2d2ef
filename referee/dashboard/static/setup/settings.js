// @ts-check
// The host's page for the referee itself: its language, backups, reports, the webhook, and the way to stop it.
import { attempt } from "../shared/api.js";
import { button, card, download } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { fetched } from "../shared/fetched.js";
import { h, partOf } from "../shared/view.js";
import { dateAndTime, facts, t } from "../shared/words.js";
import { backupCard } from "./backup.js";
import { languageCard } from "./tv-language.js";
import { WHERE_TO_SEND, sizeOf } from "./report-words.js";
import { tellTime, untilNextRun } from "./runs.js";
import { webhookCard } from "./webhook.js";

const SHOWN_AT_FIRST = 5;

let deletions = 0;
let showsAll = false;

/** @param {Schemas["ListedReport"]} report */
function reportRow({ name, bytes, made_at, by_itself }) {
  const when = made_at ? dateAndTime(made_at) : name;
  const remove = async () => {
    await attempt("DELETE", `reports/${name}`);
    deletions += 1;
  };
  return h(
    "li.row.report",
    { key: name },
    h(
      "div.grown",
      {},
      h("p", {}, when),
      h("p.quiet", {}, facts(by_itself ? t("After a correction") : t("Saved by you"), sizeOf(bytes))),
    ),
    h("div.actions", {}, download(t("Download"), `reports/${name}`), button(t("Delete"), remove)),
  );
}

/** @param {State} state */
function reportsCard(state) {
  const { answer: reports = [] } = fetched("reports", deletions, state.revision);
  const showAll = () => {
    showsAll = true;
  };
  return card(
    t("Fault reports"),
    h(
      "p",
      {},
      t("Whenever you correct the referee, it keeps a report with no picture and no name. They help to mend it."),
    ),
    h("p.quiet", {}, reports.length ? WHERE_TO_SEND : t("There are none yet.")),
    h("ul.stack", {}, (showsAll ? reports : reports.slice(0, SHOWN_AT_FIRST)).map(reportRow)),
    !showsAll && reports.length > SHOWN_AT_FIRST && button(t("Show them all"), showAll),
  );
}

/** @param {State} state */
function stopCard(state) {
  if (state.setup.is_kiosk) {
    // Translators: The heading of how to stop the referee.
    return card(t("Stopping"), h("p", {}, t("Switch its computer off. Each call is on record as soon as it is made.")));
  }
  const stop = async () => {
    const isStopping = await attempt("POST", "stop");
    const words = t("You can close this page. To start it again, double-click the same file as before.");
    if (isStopping) untilNextRun(state, t("The referee has stopped"), words).then(() => location.replace("/"));
    return isStopping;
  };
  const ask = () =>
    openConfirmation(
      t("Stop the referee?"),
      t("The match at the frame ends, and stays on record."),
      t("Stop it"),
      stop,
    );
  return card(
    t("Stopping"),
    h("p", {}, t("Closing this page leaves the referee running.")),
    button(t("Stop the referee"), ask),
  );
}

/** @param {State} state */
function settingsView(state) {
  tellTime(state);
  const columns = state.setup.is_demo
    ? [h("div.stack", {}, stopCard(state), languageCard(state))]
    : [
        h("div.stack", {}, stopCard(state), languageCard(state), backupCard(state)),
        h("div.stack", {}, reportsCard(state), webhookCard()),
      ];
  return [h("h1", {}, t("Settings")), h("div.columns", {}, columns)];
}

export const settingsPage = () => partOf(settingsView);
