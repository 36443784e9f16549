import { wallClock } from "../core/format.js";
import { html } from "../core/html.js";
import { LANGUAGE, t } from "../core/i18n.js";
import { WEEKDAYS } from "../core/words.js";
import { arrowsAmong } from "../ui/arrows.js";

/** @type {Record<CalendarDay["kind"], [label: string, look: string]>} */
const DAY_KINDS = {
  working: [t("Working day"), ""],
  weekend: [t("Weekend"), "off"],
  holiday: [t("Holiday"), "bad"],
  make_up: [t("Make-up working day"), "busy"],
};

/**
 * Monday is 0.
 * @param {string} date
 */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** @typedef {{days: CalendarDay[], changed?: Set<string>, onPick?: (day: CalendarDay) => void}} DaysProps */

/** @param {{children?: Content}} props */
export function Legend({ children }) {
  const kinds = Object.values(DAY_KINDS).map(
    ([label, look]) => html`<span><span class="day ${look}">8</span>${label}</span>`,
  );
  return html`<div class="legend">${kinds}${children}</div>`;
}

/** @param {DaysProps} props */
export function Year({ days, ...rest }) {
  const month = (/** @type {number} */ number) => days.filter(({ date }) => Number(date.slice(5, 7)) === number);
  return html`<div class="year" onKeyDown=${arrowsAmong(".day", 7)}>${Array.from({ length: 12 }, (_, i) => html`<${Month} days=${month(i + 1)} ...${rest} />`)}</div>`;
}

/** @param {DaysProps} props */
function Month({ days, changed, onPick }) {
  const today = wallClock(Date.now()).date;
  const cell = (/** @type {CalendarDay} */ day, /** @type {number} */ i) => {
    const [label, look] = DAY_KINDS[day.kind];
    return html`
      <button type="button" class="day ${look} ${changed?.has(day.date) ? "changed" : ""}" style=${i ? {} : { gridColumnStart: String(weekdayOf(day.date) + 1) }} title=${label} aria-label="${day.date} ${label}"
        aria-current=${day.date === today ? "date" : undefined} tabindex=${i ? -1 : 0} disabled=${!onPick} onClick=${() => onPick?.(day)}>${i + 1}</button>`;
  };
  return html`
    <section class="month">
      <h3>${new Date(days[0].date).toLocaleDateString(LANGUAGE, { month: "long", timeZone: "UTC" })}</h3>
      ${WEEKDAYS.map(({ letter }) => html`<small aria-hidden="true">${letter}</small>`)}
      ${days.map(cell)}
    </section>`;
}
