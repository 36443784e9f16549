import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader, useSettled } from "../core/resource.js";

import { currentRoute } from "../core/router.js";
import { Time } from "../ui/Time.js";

/**
 * The schedule in words and its next instants, in its own zone, as it is typed.
 * @param {{schedule?: Schedule}} props
 */
export function SchedulePreview({ schedule }) {
  const jobId = Number(currentRoute.get().path.match(/^\/\w+\/(\d+)\/edit/)?.[1]) || undefined;
  // The share of the jitter follows from the id, which a new job does not have yet.
  const unknownJitter = jobId ? undefined : schedule?.jitter;
  const settled = useSettled(JSON.stringify({ ...schedule, ...(unknownJitter && { jitter: undefined }) }));
  /** @type {Resource<Preview>} */
  const { data, error, stale } = useLoader(
    settled,
    (signal) => api.post("/schedules/preview", { schedule: JSON.parse(settled), count: 5, jobId }, signal),
    0,
  );
  return html`
    <aside class="inset stack" id="preview" aria-live="polite" aria-busy=${stale}>
      ${error && html`<p class="field-error">${error.message}</p>`}
      ${
        data &&
        html`
        <strong>${data.description}</strong>
        <ol class="plain-list">
          <li><small>${data.next.length ? t("Next fires, in {zone}", { zone: data.zone }) : t("It will never fire.")}</small></li>
          ${data.next.map((at) => html`<li><${Time} at=${at} zone=${data.zone} />${data.beyondCalendar.includes(at) && html` <small class="sub field-error">${t("Beyond the calendar")}</small>`}</li>`)}
        </ol>
        ${unknownJitter && html`<small>${t("Each is later by the same offset, below {jitter}, which is chosen on saving.", { jitter: unknownJitter })}</small>`}`
      }
    </aside>`;
}
