// Chooses a rule preset, changes its settings and saves them under a name. The server describes every setting.
import { api } from "../common/server/http.js";
import { t } from "../common/text.js";
import { closingDialog, confirmFirst, openDialog } from "../common/ui/dialog.js";
import { button, fill, h } from "../common/ui/dom.js";
import { checkbox, field, form, numberInput, select, submitButton } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";
import { toast } from "../common/ui/notices.js";
import { typedSetup } from "./typed.js";

/**
 * @param {Preset} preset @param {() => Settings} settings @param {Options["limits"]} limits
 * @param {(name?: string) => Promise<void>} onChange
 */
function savedRulesButtons(preset, settings, limits, onChange) {
  function askForName() {
    const name = h("input", {
      type: "text",
      value: preset.saved ? preset.name : "",
      maxlength: limits.rules_name_length,
      required: true,
      autofocus: true,
      autocomplete: "off",
    });
    async function save() {
      const saved = await closingDialog(() =>
        api.post("/api/saved-rules", { name: name.value, settings: settings() }),
      );
      await onChange(saved.name);
      if (saved.message) toast(saved.message);
    }
    openDialog(
      t("page_house.save_rules"),
      form(
        save,
        field(t("page_house.rules_name"), name),
        h("p", { class: "muted small" }, t("page_house.save_rules_help")),
        typedSetup.get().headStarts?.some(Boolean) &&
          h("p", { class: "notice warn" }, t("page_house.head_starts_not_saved")),
        submitButton(t("page_house.save")),
      ),
    );
  }

  function forget() {
    const text = t("page_house.forget_rules_help", { name: preset.name });
    confirmFirst(
      { title: t("page_house.forget_rules_title"), text, yes: t("page_house.forget") },
      async () => {
        await api.post("/api/saved-rules/forget", { name: preset.name });
        await onChange();
      },
    );
  }

  return h(
    "div",
    { class: "row flush" },
    button([icon("star"), t("page_house.save_rules")], askForName, "quiet compact"),
    preset.saved && button([icon("trash"), t("page_house.forget_rules")], forget, "quiet compact"),
  );
}

const ALWAYS_SHOWN = ["challenge", "free_lookup"];

/** @param {Options} options @param {() => Promise<void>} refresh asks for the options again */
export function rulesChooser(options, refresh) {
  const main = h("div", { class: "stack" });
  const others = h("div", { class: "stack" });
  let offered = "";

  function current() {
    const { presets, last } = options;
    const typed = typedSetup.get();
    /** @param {Preset} rules */
    const wasLast = (rules) =>
      Object.entries(rules.settings).every(([key, value]) => last?.settings[key] === value);
    const picked = presets.find(({ name }) => name === typed.preset);
    const preset =
      picked ??
      presets.find((rules) => rules.saved && wasLast(rules)) ??
      presets.find(({ name }) => name === last?.rules) ??
      presets[0];
    /** @type {Settings} */
    const settings = { ...preset.settings, ...(picked ? {} : last?.settings), ...typed.settings };
    return { preset, settings };
  }

  /** @param {Options["settings"][number]} setting */
  function control({ key, label, type, choices, max }) {
    const value = current().settings[key];
    /** @param {Settings[string]} chosen */
    const set = (chosen) => typedSetup.change({ settings: { ...typedSetup.get().settings, [key]: chosen } });
    if (type === "flag") return checkbox(label, Boolean(value), set);
    if (type === "choice") return field(label, select(choices, String(value), set, { "data-key": key }));
    return field(
      label,
      numberInput(Number(value), {
        min: 0,
        max,
        "data-key": key,
        oninput: (event) => set(Number(event.currentTarget.value)),
      }),
    );
  }

  /**
   * What was set by hand outlasts a change of preset, but saved rules come whole.
   * @param {string} name
   */
  function choosePreset(name) {
    const isSaved = options.presets.some((rules) => rules.name === name && rules.saved);
    typedSetup.change({ preset: name, ...(isSaved && { settings: {} }) });
    render();
  }

  /** @param {string} [name] */
  async function reload(name) {
    await refresh();
    choosePreset(name ?? options.presets[0].name);
  }

  function render() {
    const { presets, settings, limits } = options;
    const { preset } = current();
    const choices = presets.map(({ name, label }) => ({ value: name, label }));
    fill(
      main,
      field(t("page_common.rules"), select(choices, preset.name, choosePreset, { "data-key": "preset" })),
      settings.filter(({ key }) => ALWAYS_SHOWN.includes(key)).map(control),
    );
    fill(
      others,
      settings.filter(({ key }) => !ALWAYS_SHOWN.includes(key)).map(control),
      savedRulesButtons(preset, () => current().settings, limits, reload),
    );
  }

  /** @param {Options} next */
  function update(next) {
    options = next;
    const offer = JSON.stringify([next.presets, next.last]);
    if (offer !== offered) render();
    offered = offer;
  }

  update(options);
  return {
    element: h(
      "div",
      { class: "stack ruled" },
      main,
      h("details", null, h("summary", null, t("page_start.house_rules")), others),
    ),
    update,
    chosen: () => ({ rules: current().preset.name, settings: current().settings }),
  };
}
