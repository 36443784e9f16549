import { html } from "../core/html.js";
import { Field } from "./Field.js";

/**
 * A field that holds any number of a few choices.
 * @param {{form: Form<unknown>, name: string, label: string, options: Record<string, string>, whenUnset?: string[], hint?: string}} props
 */
export function Checks({ form, name, label, options, whenUnset = [], hint }) {
  const chosen = /** @type {string[] | undefined} */ (form.get(name)) ?? whenUnset;
  const toggle = (/** @type {string} */ value) =>
    form.set(
      name,
      Object.keys(options).filter((other) => chosen.includes(other) !== (other === value)),
    );
  const control = () => html`
    <div class="checks" role="group" aria-label=${label}>
      ${Object.entries(options).map(([value, text]) => html`<label><input type="checkbox" checked=${chosen.includes(value)} onChange=${() => toggle(value)} /> ${text}</label>`)}
    </div>`;
  return html`<${Field} form=${form} name=${name} label=${label} hint=${hint} wide control=${control} />`;
}
