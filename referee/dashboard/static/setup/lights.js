// @ts-check
// Says how the LEDs are reached and laid out, and tests them.
import { request } from "../shared/api.js";
import { ADDRESS_BOX, field, toggle, warning } from "../shared/controls.js";
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

/** @typedef {Schemas["LightsSetup"]} LightsSetup */

const LAYOUTS = {
  // Translators: This and the next four say how the LEDs lie: one LED to a hole, and so on.
  rows: t("One a hole, row after row"),
  columns: t("One a hole, column after column"),
  bar: t("One a column"),
  ring: t("A ring round the frame"),
  lamps: t("Two lamps, one a side"),
};
const CORNERS = {
  "top-left": t("Top left"),
  "top-right": t("Top right"),
  "bottom-left": t("Bottom left"),
  "bottom-right": t("Bottom right"),
};

/** Makes the view, which keeps what has been changed until it is saved. */
export function createLightsForm() {
  /** @type {Partial<LightsSetup>} */
  const changes = {};
  let test = "";
  let refusal = "";

  /**
   * Makes the handler that takes a control's value as a change.
   * @param {keyof LightsSetup} name
   * @param {"value" | "valueAsNumber" | "checked"} property
   */
  const changing = (name, property) => (/** @type {Event} */ event) =>
    Object.assign(changes, { [name]: /** @type {HTMLInputElement} */ (event.target)[property] });

  /** @param {LightsSetup} setup */
  const saveAndTest = async (setup) => {
    test = "";
    refusal = "";
    try {
      await request("PUT", "lights", setup);
      test = (await request("POST", "lights/test")).text;
    } catch (error) {
      refusal = /** @type {Refusal} */ (error).message;
    }
  };

  /** @param {LightsSetup} setup */
  const form = (setup) => {
    /**
     * @param {"layout" | "start"} name
     * @param {Record<string, string>} choices
     */
    const choice = (name, choices) =>
      h(
        "select",
        { value: setup[name], onchange: changing(name, "value") },
        Object.entries(choices).map(([value, label]) => h("option", { value }, label)),
      );
    /**
     * @param {"count" | "milliamps"} name
     * @param {number} min
     * @param {number} max
     */
    const number = (name, min, max) =>
      h("input", {
        type: "number",
        required: true,
        min,
        max,
        value: setup[name],
        onchange: changing(name, "valueAsNumber"),
      });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      return saveAndTest({ ...setup, ...changes });
    };
    const overWifi = setup.wled !== null;
    const address = { ...ADDRESS_BOX, placeholder: "192.168.1.9", value: setup.wled, oninput: changing("wled", "value") };
    const serpentine = { type: "checkbox", checked: setup.serpentine, onchange: changing("serpentine", "checked") };
    return h(
      "form.stack",
      { onsubmit },
      h(
        "div.pair",
        {},
        toggle(t("On a USB lead"), !overWifi, () => Object.assign(changes, { wled: null })),
        toggle(t("WLED over Wi-Fi"), overWifi, () => Object.assign(changes, { wled: setup.wled || "" })),
      ),
      overWifi && field(t("WLED's address"), h("input", address)),
      field(t("How the LEDs lie"), choice("layout", LAYOUTS)),
      field(t("Where the first one is"), choice("start", CORNERS)),
      ["rows", "columns"].includes(setup.layout) &&
        h("label.checkbox", {}, h("input", serpentine), t("Every second run goes back the other way")),
      setup.layout === "ring" && field(t("How many LEDs it has"), number("count", 8, 300)),
      field(t("The most that it may draw, in mA (400 is safe on USB)"), number("milliamps", 20, 50000)),
      warning(refusal),
      h("button", {}, t("Save and test")),
      test && h("p", { role: "status" }, test),
    );
  };

  return () => {
    const { answer } = fetched("lights");
    return h("details", {}, h("summary", {}, t("Set up the LEDs")), answer && form({ ...answer, ...changes }));
  };
}
