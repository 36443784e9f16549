import { formatInstant, formatMillis } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { isLive, lookOf } from "../core/states.js";
import { Notice } from "../ui/Notice.js";

/**
 * Where a step lies within its flow run: solid for the time that it has taken, hollow for what is projected.
 * @param {FlowRunStep} step
 * @param {FlowRun} run
 */
export function stepBar(step, run) {
  const now = Date.now();
  const millis = (/** @type {string | null} */ instant) => (instant ? Date.parse(instant) : now);
  const begin = millis(run.startedAt);
  const total = Math.max(1, millis(run.endedAt ?? run.projectedEndAt) - begin);
  /** @type {(look: string, from: number, to: number) => Content} */
  const span = (look, from, to) => {
    const left = Math.min(0.98, Math.max(0, (from - begin) / total));
    const width = Math.min(1 - left, Math.max(0, to - from) / total);
    return html`<span class=${look} title="${formatInstant(from)} – ${formatInstant(to)}" style=${{ left: `${100 * left}%`, width: `${100 * width}%` }}></span>`;
  };
  const taken = step.startedAt && (step.endedAt || isLive(step.state));
  return html`
    <div class="track">
      ${step.projectedEndAt && span("projected", millis(step.projectedStartAt), millis(step.projectedEndAt))}
      ${taken && span(lookOf(step.state).tone, millis(step.startedAt), millis(step.endedAt))}
    </div>
    ${step.critical && html`<span class="sub">${t("Critical path")}</span>`}`;
}

/** @param {{run: FlowRun}} props */
export function Outlook({ run: { projectedEndAt, deadlineAt, stepsWithoutHistory } }) {
  if (!projectedEndAt) return null;
  const over = deadlineAt ? Date.parse(projectedEndAt) - Date.parse(deadlineAt) : 0;
  const time = formatInstant(projectedEndAt);
  const lines = [
    stepsWithoutHistory
      ? t("It ends at {time} at the earliest.", { time })
      : t("Projected to end at {time}.", { time }),
    deadlineAt &&
      over > 0 &&
      t("That is {late} after its deadline, {time}.", { late: formatMillis(over), time: formatInstant(deadlineAt) }),
    stepsWithoutHistory && t("Steps that have no past duration: {count}.", { count: stepsWithoutHistory }),
  ];
  const text = lines.filter(Boolean).join(" ");
  return over > 0 ? html`<${Notice} tone="bad">${text}<//>` : html`<p class="muted">${text}</p>`;
}
