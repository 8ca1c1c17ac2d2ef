// @ts-check
// "That was wrong": packs the last minutes at once, and then says what is in the file.
import { attempt } from "./api.js";
import { button, html, openDialog } from "./dom.js";

/** @param {SavedReport} report */
function showReport({ name, path, bytes, contents }) {
  const link = { href: `/api/reports/${name}`, download: name };
  const items = contents.map((words) => html("li", {}, words));
  openDialog(
    "The report is saved",
    html("p", {}, "The game goes on: put the call right with Undo or Correct. The report holds:"),
    html("ul.contents", {}, items),
    html("a.button.primary", link, `Download it (${(bytes / 1e6).toFixed(1)} MB)`),
    html("p.quiet", {}, `Pass it on with a word on what really happened. The referee's computer keeps it as ${path}`),
  );
}

export function reportButton() {
  const pack = async () => {
    element.disabled = true;
    const report = await attempt("POST", "reports");
    element.disabled = false;
    if (report) showReport(report);
  };
  const element = button("That was wrong", pack, ".host-only");
  return element;
}
