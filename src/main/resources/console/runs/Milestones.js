import { elapsedMillis, formatElapsed, formatMillis } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { lookOf } from "../core/states.js";
import { Time } from "../ui/Time.js";

/**
 * When something was due, started and ended.
 * @param {{timed: Timed & {scheduledAt: string}}} props
 */
export function Milestones({ timed }) {
  const { state, scheduledAt, startedAt, endedAt } = timed;
  const { label, tone } = lookOf(state);
  const wait =
    startedAt &&
    t("after {duration}", { duration: formatMillis(Math.max(0, Date.parse(startedAt) - Date.parse(scheduledAt))) });
  /** @type {(dot: string, name: string, at: string | null, note?: string | null) => Markup} */
  const mark = (dot, name, at, note) =>
    html`<li><span class="dot ${dot}"></span><strong>${name}</strong> <small>${note}</small><div><${Time} at=${at} /></div></li>`;
  return html`
    <ol class="milestones">
      ${mark("busy", t("Scheduled for"), scheduledAt)}
      ${mark(startedAt ? "busy" : "quiet", startedAt ? t("Started") : t("Not started"), startedAt, wait)}
      ${mark(tone, label, endedAt, elapsedMillis(timed) === null ? null : formatElapsed(timed))}
    </ol>`;
}
