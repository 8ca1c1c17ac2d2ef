// @ts-check
// All of the dashboard that is for the host alone. A guest's phone never loads it.
import { correctPage } from "./game/correct-page.js";
import { acceptDrops } from "./history/upload.js";
import { cameraPage } from "./setup/camera.js";
import { settingsPage } from "./setup/settings.js";
import { embedded } from "./shared/view.js";
import { t } from "./shared/words.js";

export { checkCard } from "./game/check.js";
export { foulChoices } from "./game/corrections.js";
export { hostsLivePage } from "./game/hosts-live.js";
export { openRespelling } from "./game/renaming.js";
export { amendments, deleteButton } from "./history/amendments.js";
export { dropCurtain, freshUploads, uploadCard } from "./history/upload.js";
export { eventsCard } from "./people/events-card.js";
export { addingForm } from "./people/player-list.js";
export { languageOffer } from "./setup/tv-language.js";

/**
 * Makes a page of a part that keeps its own element.
 * @param {(signal: AbortSignal, visitor: Visitor) => Parameters<typeof embedded>[0]} create
 * @returns {Route["open"]}
 */
const pageOf =
  (create) =>
  ({ signal, visitor }) => {
    const part = create(signal, visitor);
    return (state) => embedded(part, state);
  };

/** @type {Route[]} */
export const ROUTES = [
  { name: "correct", under: "", open: correctPage },
  // Translators: A tab. Five stand side by side on a phone, so each has about 10 letters.
  { name: "camera", tab: t("Camera"), open: pageOf(cameraPage) },
  // Translators: A tab, of about 10 letters at most, and its page's heading.
  { name: "settings", tab: t("Settings"), open: pageOf(settingsPage) },
];

acceptDrops();
