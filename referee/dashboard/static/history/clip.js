// @ts-check
// A clip of a win or a foul, to watch, save and share.
import { card, button, download } from "../shared/controls.js";
import { toast } from "../shared/dialog.js";
import { createProjector } from "../shared/projector.js";
import { h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";

/**
 * Nothing is fetched before a tap, since every phone hears of a clip at the same moment.
 * @param {string} title
 * @param {string} path
 */
export function clipCard(title, path) {
  const screen = kept(`clip ${path}`, () => ({ image: /** @type {Element | null} */ (null) }));
  const watch = async () => {
    const { element, play } = createProjector(path);
    screen.image = element;
    if (!(await play()) && element.isConnected) toast(t("The clip can't be shown. Try again."));
  };
  return card(
    title,
    screen.image,
    button(t("Watch it"), watch),
    h("div.pair", {}, download(t("Save the film"), path), download(t("Save as a GIF"), `${path}?format=gif`)),
    h("p.quiet", {}, t("Saving takes a few seconds. Then share it as any other file. On an iPhone, take the GIF.")),
  );
}
