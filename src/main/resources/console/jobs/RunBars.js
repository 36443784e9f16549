import { elapsedMillis, formatElapsed, formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { lookOf } from "../core/states.js";
import { RECENT_RUNS } from "./scheduled.js";

/**
 * Recent runs, oldest first. Height is duration; failures are hatched, and runs that are live or were stopped are hollow.
 * @param {{runs: RecentRun[]}} props
 */
export function RunBars({ runs }) {
  const shown = runs
    .filter((run) => run.state !== "scheduled")
    .slice(0, RECENT_RUNS)
    .reverse();
  const longest = Math.max(50, ...shown.map((run) => elapsedMillis(run) ?? 0));
  const bar = (/** @type {RecentRun} */ run) => {
    const { label, tone } = lookOf(run.state);
    const height = tone === "quiet" ? 6 : 12 + (14 * (elapsedMillis(run) ?? 0)) / longest;
    const title = `${label} · ${formatInstant(run.scheduledAt)} · ${formatElapsed(run)}`;
    return html`<a key=${run.id} class=${tone} style=${{ height }} href="#/runs/${run.id}" title=${title} aria-label=${title} tabindex="-1"></a>`;
  };
  return html`<div class="bars">${Array.from({ length: RECENT_RUNS - shown.length }, () => html`<span></span>`)}${shown.map(bar)}</div>`;
}
