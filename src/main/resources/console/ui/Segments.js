import { html } from "../core/html.js";
import { optionEntries } from "./options.js";

/**
 * One of a few choices, all in view.
 * @param {{label: string, options: Options, value: string, onChange: (value: string) => void}} props
 */
export function Segments({ label, options, value, onChange }) {
  const buttons = optionEntries(options).map(
    ([option, text]) =>
      html`<button type="button" aria-pressed=${option === value} onClick=${() => option === value || onChange(option)}>${text}</button>`,
  );
  return html`<div class="segments" role="group" aria-label=${label}>${buttons}</div>`;
}
