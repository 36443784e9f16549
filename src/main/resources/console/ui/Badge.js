import { html } from "../core/html.js";
import { lookOf } from "../core/states.js";
import { Icon } from "./Icon.js";

/** @param {{state: string}} props */
export function Badge({ state }) {
  const { label, tone, icon } = lookOf(state);
  return html`<span class="badge ${tone}" data-state=${state}><${Icon} name=${icon} />${label}</span>`;
}
