import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { withQuery } from "../core/router.js";
import { useMemo } from "../lib/hooks.js";
import { stateCell } from "../ui/marks.js";

const MAX_ROWS = 200;

/**
 * Steps down, runs across, the newest on the right. It has up to 6,000 cells, so it is drawn again only when a run changes.
 * @param {{runs: FlowRun[]}} props
 */
export function StepGrid({ runs }) {
  return useMemo(() => gridOf(runs), [JSON.stringify(runs)]);
}

/** @param {FlowRun[]} runs */
function gridOf(runs) {
  const names = [...new Set(runs.flatMap((run) => run.steps.map(({ name }) => name)))];
  const columns = runs
    .toReversed()
    .map((run) => ({ run, states: new Map(run.steps.map(({ name, state }) => [name, state])) }));
  const row = (/** @type {string} */ step) => html`
    <tr key=${step}><th scope="row">${step}</th>${columns.map(({ run, states }) => {
      const state = states.get(step);
      return html`<td>${state && stateCell(state, `${run.businessDate} ${step}`, withQuery(`#/flow-runs/${run.id}`, { step }))}</td>`;
    })}</tr>`;
  return html`
    <div class="scroll"><table class="step-grid">
      <thead><tr><td></td>${columns.map(({ run }) => html`<th scope="col"><span>${run.businessDate.slice(5)}</span></th>`)}</tr></thead>
      <tbody>${names.slice(0, MAX_ROWS).map(row)}</tbody>
    </table></div>
    ${names.length > MAX_ROWS && html`<small>${t("and {count} more", { count: names.length - MAX_ROWS })}</small>`}`;
}
