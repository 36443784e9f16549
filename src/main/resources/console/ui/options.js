import { html } from "../core/html.js";

/**
 * @param {Options} options
 * @returns {[value: string, label: string][]}
 */
export const optionEntries = (options) =>
  Array.isArray(options) ? options.map((name) => [name, name]) : Object.entries(options);

/**
 * The options of a select. A current value that is not among them is added, so that it is neither hidden nor lost.
 * @param {Options} options
 * @param {string} [current]
 */
export function optionList(options, current = "") {
  const entries = optionEntries(options);
  if (current && !entries.some(([value]) => value === current)) entries.push([current, current]);
  return entries.map(([value, label]) => html`<option key=${value} value=${value}>${label}</option>`);
}
