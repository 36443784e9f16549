import { html } from "../core/html.js";

/**
 * Labelled values. Those with nothing to show are left out.
 * @param {{items: [string, Content][]}} props
 */
export function Facts({ items }) {
  const shown = items.filter(([, value]) => value || value === 0);
  return html`<dl class="facts">${shown.map(([label, value]) => html`<div key=${label}><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}
