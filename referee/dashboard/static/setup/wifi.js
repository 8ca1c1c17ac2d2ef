// @ts-check
// The Wi-Fi's name and password, for a code on the TV that joins a phone to it.
import { attempt } from "../shared/api.js";
import { toast } from "../shared/dialog.js";
import { field, html } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";
import { t } from "../shared/words.js";

/** @param {string | null} known */
export function wifiForm(known) {
  const typing = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const [name, password] = [
    html("input", { ...typing, maxlength: 32, value: known }),
    html("input", { ...typing, maxlength: 64 }),
  ];
  // Only a password that has been shown can be taken out. Until then an empty box leaves it as it is.
  /** @type {"" | null} */
  let emptied = "";
  const showSaved = async () => {
    const saved = await attempt("GET", "wifi");
    if (!saved || password.value) return;
    [password.value, emptied] = [saved.password ?? "", null];
  };
  const save = async () =>
    (await submit(form, {}, "PUT", "wifi", { name: name.value, password: password.value || emptied })) &&
    toast(name.value.trim() ? t("The TV shows its code.") : t("The TV shows no code for the Wi-Fi."));
  const warning = html("p.quiet", {}, t("Anyone who sees the code has the password. With no name, there is no code."));
  const form = formOf(
    save,
    field(t("The Wi-Fi's name"), name),
    field(t("Its password"), password),
    warning,
    html("button", {}, t("Save")),
  );
  return html("details", { ontoggle: showSaved }, html("summary", {}, t("Show a code for the Wi-Fi on the TV")), form);
}
