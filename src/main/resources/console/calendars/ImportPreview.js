import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { WEEKDAYS } from "../core/words.js";
import { useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Legend, weekdayOf, Year } from "./Month.js";

/**
 * @param {Calendar} calendar
 * @param {number} year
 * @returns {CalendarDay[]}
 */
function daysOf({ workingWeek, holidays, workingDays }, year) {
  const [off, worked] = [new Set(holidays), new Set(workingDays)];
  const dates = Array.from({ length: 366 }, (_, i) => new Date(Date.UTC(year, 0, i + 1)).toISOString().slice(0, 10));
  return dates
    .filter((date) => date.startsWith(String(year)))
    .map((date) => {
      if (off.has(date)) return { date, kind: "holiday" };
      if (workingWeek.includes(WEEKDAYS[weekdayOf(date)].key)) return { date, kind: "working" };
      return { date, kind: worked.has(date) ? "make_up" : "weekend" };
    });
}

/**
 * The calendar as an import would leave it, a year at a time, with the days that change ringed.
 * @param {{calendar: ImportedCalendar}} props
 */
export function ImportPreview({ calendar }) {
  const { nowOff, nowWorking, daysOff, workingDays, notes } = calendar.imported;
  const changed = [...nowOff, ...nowWorking].sort();
  const years = changed.map((date) => Number(date.slice(0, 4)));
  const [chosen, choose] = useState(/** @type {number | null} */ (null));
  const thisYear = new Date().getFullYear();
  const year = chosen ?? years.find((each) => each >= thisYear) ?? years.at(-1) ?? thisYear;
  return html`
    <strong>${t("New days off: {off}. New working days: {working}.", { off: formatCount(nowOff.length), working: formatCount(nowWorking.length) })}</strong>
    <ul class="plain-list muted">
      <li>${t("Days off in the file: {off}. Working days in the file: {working}.", { off: formatCount(daysOff), working: formatCount(workingDays) })}</li>
      ${calendar.knownThrough && html`<li>${t("Complete through {date}", { date: calendar.knownThrough })}</li>`}
      ${notes.slice(0, 30).map((note) => html`<li>${note}</li>`)}
    </ul>
    <div class="row">
      <${Button} compact icon="left" label=${t("Previous year")} onClick=${() => choose(year - 1)} />
      <strong>${year}</strong>
      <${Button} compact icon="right" label=${t("Next year")} onClick=${() => choose(year + 1)} />
      <small>${t("Changes in this year: {count}", { count: years.filter((each) => each === year).length })}</small>
    </div>
    <${Legend}><span><span class="day changed">8</span>${t("Changes|of a day")}</span><//>
    <${Year} days=${daysOf(calendar, year)} changed=${new Set(changed)} />`;
}
