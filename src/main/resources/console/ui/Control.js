import { onText } from "../core/form.js";
import { instantOfLocal, localOfInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { ListInput } from "./ListInput.js";
import { optionEntries, optionList } from "./options.js";

/**
 * The input of a field. An empty one leaves its value out of the document.
 * @param {FieldProps & {attributes: Record<string, unknown>}} props
 */
export function Control({
  form,
  name,
  type = "text",
  options,
  suggestions,
  placeholder,
  required,
  disabled,
  mono,
  zone,
  autocomplete = "off",
  attributes,
}) {
  const value = form.get(name);
  const set = (/** @type {unknown} */ next) => form.set(name, next === "" ? undefined : next);
  const shared = {
    ...attributes,
    placeholder,
    required,
    disabled,
    autocomplete,
    class: mono ? "mono" : undefined,
    spellcheck: false,
  };
  const text = String(value ?? "");
  // Anything but a whole number goes to the API as typed, which says what is wrong with it.
  const parse = (/** @type {string} */ typed) =>
    type === "number" && /^(0|-?[1-9]\d{0,14})$/.test(typed) ? Number(typed) : typed;
  if (type === "checkbox")
    return html`<input ...${shared} type="checkbox" checked=${Boolean(value)} onChange=${() => set(!value)} />`;
  if (type === "list")
    return html`<${ListInput} attributes=${shared} values=${value ?? []} suggestions=${suggestions} onChange=${set} />`;
  if (type === "textarea") return html`<textarea ...${shared} rows="3" value=${text} onInput=${onText(set)} />`;
  if (options) {
    const blank = placeholder !== undefined;
    const shown = text || blank ? text : optionEntries(options)[0]?.[0];
    return html`<select ...${shared} value=${shown} onChange=${onText((chosen) => set(parse(chosen)))}>${blank && html`<option value="">${placeholder}</option>`}${optionList(options, text)}</select>`;
  }
  if (type === "instant") {
    return html`<input ...${shared} type="datetime-local" step="1" max="9999-12-31T23:59:59" value=${text && localOfInstant(text, zone)} onChange=${onText((local) => set(local && instantOfLocal(local, zone)))} />`;
  }
  const list = suggestions && `${attributes.id}-list`;
  return html`
    <input ...${shared} type=${type === "number" ? "text" : type} list=${list} value=${text} onInput=${onText((typed) => set(parse(typed)))} />
    ${suggestions && html`<datalist id=${list}>${optionList(suggestions)}</datalist>`}`;
}
