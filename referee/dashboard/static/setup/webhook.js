// @ts-check
// Says where the calls are sent, and tests that.
import { request } from "../shared/api.js";
import { ADDRESS_BOX, button, card, field, warning } from "../shared/controls.js";
import { fetched } from "../shared/fetched.js";
import { h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";

const EXAMPLE = "http://192.168.1.9:8123/api/webhook/four";

/** @typedef {{ typed?: string, news?: string, trouble?: string | null, saves: number }} Draft */

/**
 * Saves an address and tests it, or with null takes the address out.
 * @param {Draft} draft
 * @param {string | null} url
 */
async function save(draft, url) {
  Object.assign(draft, { news: "", trouble: null });
  try {
    await request("PUT", "webhook", { url });
    draft.saves += 1;
    if (url === null) {
      Object.assign(draft, { typed: "", news: t("The calls are no longer sent.") });
    } else {
      draft.trouble = (await request("POST", "webhook/test")).trouble;
      if (!draft.trouble) draft.news = t("The test arrived. Each call now goes there.");
    }
  } catch (error) {
    draft.trouble = /** @type {Refusal} */ (error).message;
  }
}

/**
 * @param {Draft} draft
 * @param {Schemas["WebhookSetup"]} saved
 */
function form(draft, saved) {
  const value = draft.typed ?? saved.url ?? "";
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => Object.assign(draft, { typed: target.value });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return save(draft, draft.typed ?? value);
  };
  return h(
    "form.stack",
    { onsubmit },
    field(t("The webhook's address"), h("input", { ...ADDRESS_BOX, placeholder: EXAMPLE, value, oninput })),
    warning(draft.trouble),
    h("button", {}, t("Save and test")),
    saved.url && button(t("Stop sending"), () => save(draft, null)),
    draft.news && h("p", { role: "status" }, draft.news),
  );
}

export function webhookCard() {
  const draft = kept("webhook", () => /** @type {Draft} */ ({ saves: 0 }));
  const { answer } = fetched("webhook", draft.saves);
  return card(
    // Translators: The technical name for an address to which one program sends news for another.
    t("Webhook"),
    h("p", {}, t("The referee can send each call to another program, such as Home Assistant.")),
    answer && form(draft, answer),
  );
}
