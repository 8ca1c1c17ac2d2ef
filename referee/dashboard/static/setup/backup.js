// @ts-check
// Saves a backup and restores one, with a bar for each.
import { card, download, warning } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { whileSending } from "../shared/unsent.js";
import { h, redraw } from "../shared/view.js";
import { inLanguage, t } from "../shared/words.js";
import { untilNextRun } from "./runs.js";

const UNREACHABLE = t("The file did not get to the referee, and nothing was changed. Check the Wi-Fi, and try again.");
const REPLACES = t(
  "It takes the place of the matches, the settings and the host's key here. The referee first keeps a backup of those, and says where.",
);

let hasAskedForBackup = false;
/** @type {number | undefined} */
let sentShare;
/** @type {string | undefined} */
let refusal;

/**
 * @param {string} words
 * @param {number} share
 */
const bar = (words, share) => h("label.field", {}, words, h("progress", { max: 1, value: share }));

/**
 * Sends the file, and gives the referee's answer. `fetch` could not say how far it has got.
 * @param {File} file
 * @returns {Promise<{ key?: string | null, detail?: string }>}
 */
function send(file) {
  const sending = new XMLHttpRequest();
  sending.open("POST", inLanguage("/api/restore"));
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded }) => {
    sentShare = loaded / file.size;
    redraw();
  };
  sending.send(file);
  return new Promise((resolve) => {
    sending.onloadend = () => resolve(sending.response || { detail: UNREACHABLE });
  });
}

/**
 * @param {State} state
 * @param {File} file
 */
async function restore(state, file) {
  sentShare = 0;
  refusal = undefined;
  redraw();
  const { key, detail } = await whileSending(send(file));
  sentShare = undefined;
  refusal = detail;
  redraw();
  if (refusal) return;
  await untilNextRun(state, t("Restoring the backup…"), t("With many pictures, it may take some minutes."));
  location.replace(`/?key=${encodeURIComponent(key || "")}`); // the backup's key is the host's from now on
}

/**
 * Describes the button that restores a backup, and what becomes of that.
 * @param {State} state
 */
export function restoreControl(state) {
  if (sentShare !== undefined)
    return bar(sentShare < 1 ? t("Sending the backup…") : t("Checking the backup…"), sentShare);
  /** @param {Event} event */
  const onchange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files || [];
    input.value = ""; // so that the same file can be chosen again
    const begin = () => {
      restore(state, file);
      return true;
    };
    if (file && state.setup.is_first_start) begin();
    else if (file) openConfirmation(t("Restore this backup?"), REPLACES, t("Restore it"), begin);
  };
  return [h("label.button.file", {}, t("Restore a backup"), h("input", { type: "file", onchange })), warning(refusal)];
}

/** @param {State} state */
export function backupCard(state) {
  const share = state.setup.backup_share;
  const onclick = () => {
    hasAskedForBackup = true;
  };
  return card(
    t("Backup"),
    h("p", {}, t("One file has the matches, the pictures and the settings. You can save it during play.")),
    h("p.quiet", {}, t("It also has the host's key and any passwords, so keep it to yourself.")),
    download(t("Save a backup"), "backup", { onclick }),
    hasAskedForBackup && share !== null && bar(share < 1 ? t("Saving…") : t("The backup is in your downloads."), share),
    state.live && restoreControl(state),
  );
}
