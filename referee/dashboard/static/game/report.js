// @ts-check
// Asks what really happened, packs the last minutes, and shows what is in the file before anyone passes it on.
import { WHERE_TO_SEND, sizeOf } from "../setup/report-words.js";
import { attempt } from "../shared/api.js";
import { button, download, field } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { button as builtButton, html } from "../shared/dom.js";
import { draw, h } from "../shared/view.js";
import { t } from "../shared/words.js";

const LONGEST_NOTE = 2000;
const EXAMPLE = t("Red dropped a disc in column 3, and the referee called a foul.");

/** @param {Event} event */
const controlOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * Opens the dialog in which a report is made.
 * @param {string} next what to do once it is saved
 */
export function openReport(next = t("The game goes on: put the call right with Undo or Correct.")) {
  const wanted = { note: "", pictures: false, names: false };
  /** @type {SavedReport | undefined} */
  let report;
  let isSaving = false;
  let picture = 1;

  const save = async () => {
    isSaving = true;
    report = await attempt("POST", "reports", wanted);
    isSaving = false;
  };
  /** @param {SavedReport} saved */
  const dropPictures = async ({ name }) => {
    if (!(await attempt("DELETE", `reports/${name}`))) return;
    wanted.pictures = false;
    await save();
  };
  /**
   * @param {"pictures" | "names"} name
   * @param {string} label
   */
  const box = (name, label) => {
    const onchange = (/** @type {Event} */ event) => Object.assign(wanted, { [name]: controlOf(event).checked });
    return h("label.checkbox", {}, h("input", { type: "checkbox", checked: wanted[name], onchange }), label);
  };
  const form = () => {
    const oninput = (/** @type {Event} */ event) => Object.assign(wanted, { note: controlOf(event).value });
    return [
      field(
        t("What really happened?"),
        h("textarea", { rows: 3, maxlength: LONGEST_NOTE, placeholder: EXAMPLE, oninput }),
      ),
      h("p.quiet", {}, t("A report has the last minutes as numbers, with no picture and no name unless you add them.")),
      box("pictures", t("Add the camera's pictures, which may show people")),
      box("names", t("Add the players' names")),
      button(wanted.pictures ? t("Look at the pictures first") : t("Save the report"), save, {
        class: "primary",
        disabled: isSaving,
      }),
    ];
  };
  /** @param {SavedReport} saved */
  const preview = (saved) => {
    const oninput = (/** @type {Event} */ event) => {
      picture = controlOf(event).valueAsNumber;
    };
    return [
      h("img.preview", {
        src: `/api/reports/${saved.name}/pictures/${picture}`,
        alt: t("A picture that is in the report"),
      }),
      field(
        t("Picture {number} of {total}. Slide to see each one.", { number: picture, total: saved.pictures }),
        h("input", { type: "range", min: 1, max: saved.pictures, value: picture, oninput }),
      ),
      button(t("Leave the pictures out"), () => dropPictures(saved), { disabled: isSaving }),
    ];
  };
  /** @param {SavedReport} saved */
  const result = (saved) => [
    saved.pictures > 0 && preview(saved),
    h("p", {}, t("The report is saved. It holds:")),
    h(
      "ul.contents",
      {},
      saved.contents.map((words) => h("li", {}, words)),
    ),
    download(t("Download it ({size})", { size: sizeOf(saved.bytes) }), `reports/${saved.name}`, { class: "primary" }),
    h("p", {}, WHERE_TO_SEND),
    h("p.quiet", {}, next),
  ];
  openDialog(
    t("Report a fault"),
    draw(html("div.stack"), () => [!report && form(), report && result(report)]),
  );
}

/**
 * @param {string} label
 * @param {string} [next]
 */
export const reportButton = (label = t("Save a fault report"), next = undefined) =>
  builtButton(label, () => openReport(next), ".host-only");
