import { elapsedMillis, formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { lookOf } from "../core/states.js";
import { Icon } from "./Icon.js";

/**
 * One square of a grid: a state's icon on its colour.
 * @param {string} state
 * @param {string} name of what has the state
 * @param {string} href
 * @param {{current?: boolean, tabStop?: boolean}} [marks] a grid has thousands of squares, so Tab passes over the rest
 */
export function stateCell(state, name, href, { current, tabStop } = {}) {
  const { label, tone, icon } = lookOf(state);
  return html`<a class="cell ${tone}" href=${href} title="${name}: ${label}" aria-label="${name}: ${label}" tabindex=${tabStop ? 0 : -1} aria-current=${current ? "true" : undefined}><${Icon} name=${icon} /></a>`;
}

/**
 * Where a part's time lies within that of the whole.
 * @param {Timed} part
 * @param {Timed} whole
 */
export function timelineBar(part, whole) {
  if (!part.startedAt || !whole.startedAt) return html`<div class="track"></div>`;
  const total = Math.max(1, elapsedMillis(whole) ?? 0);
  const left = Math.min(0.98, Math.max(0, (Date.parse(part.startedAt) - Date.parse(whole.startedAt)) / total));
  const width = Math.min(1 - left, (elapsedMillis(part) ?? 0) / total);
  return html`<div class="track" title=${formatInstant(part.startedAt)}><span class=${lookOf(part.state).tone} style=${{ left: `${100 * left}%`, width: `${100 * width}%` }}></span></div>`;
}
