import { formatInstant, formatRelative, wallClock } from "../core/format.js";
import { html } from "../core/html.js";

/**
 * An instant with its zone, or as "5m ago" with the whole of it a hover away.
 * @param {{at?: string | null, relative?: boolean, zone?: string}} props
 */
export function Time({ at, relative, zone }) {
  if (!at) return html`<span class="muted">–</span>`;
  if (relative) return html`<time datetime=${at} title=${formatInstant(at, zone)}>${formatRelative(at)}</time>`;
  const { date, time, offset } = wallClock(at, zone);
  return html`<time datetime=${at} title=${`${at} (${formatRelative(at)})`}>${date} ${time} <small>${offset}</small></time>`;
}
