import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { WEEKDAYS } from "../core/words.js";
import { useRef, useState } from "../lib/hooks.js";
import { Control } from "../ui/Control.js";
import { Field } from "../ui/Field.js";
import { optionList } from "../ui/options.js";

const PATTERNS = {
  hourly: t("Every hour"),
  daily: t("Every day"),
  weekdays: t("Monday to Friday"),
  weekly: t("Every week"),
  monthly: t("Every month"),
  workingDay: t("A working day of each month"),
  custom: t("Custom"),
};
const DAYS_OF_WEEK = Object.fromEntries(WEEKDAYS.map(({ key, label }) => [key.toUpperCase(), label]));
const DAYS_OF_MONTH = {
  ...Object.fromEntries(Array.from({ length: 31 }, (_, i) => [i + 1, String(i + 1)])),
  L: t("Last day"),
};

const WORKING_DAYS = Object.fromEntries([
  ...Array.from({ length: 31 }, (_, i) => [i + 1, t("Working day {number}", { number: i + 1 })]),
  [-1, t("The last working day")],
  ...Array.from({ length: 30 }, (_, i) => [-2 - i, t("Working day {number} from the end", { number: i + 2 })]),
]);

/** @typedef {{pattern: string, second: string, minute: string, hour: string, day: string, weekday: string}} Parts */

/** @param {Parts} parts */
function write({ pattern, second, minute, hour, day, weekday }) {
  /** @type {Record<string, string>} */
  const days = { weekdays: "? * MON-FRI", weekly: `? * ${weekday}`, monthly: `${day} * ?` };
  return `${second} ${Number(minute)} ${pattern === "hourly" ? "*" : Number(hour)} ${days[pattern] ?? "* * ?"}`;
}

const FIRST_CHOICES = { pattern: "daily", second: "0", minute: "0", hour: "2", day: "1", weekday: "MON" };
const SUNDAY_FIRST = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

/**
 * An expression as the builder would spell it: with seconds, named weekdays and a question mark.
 * @param {string} cron
 */
function respelled(cron) {
  const fields = cron
    .trim()
    .toUpperCase()
    .split(/\s+/)
    .map((field) => field.replace(/^0(?=\d$)/, ""));
  const unix = fields.length === 5;
  const [second, minute, hour, day, month, days = "", ...year] = unix ? ["0", ...fields] : fields;
  // Sunday is 0 or 7 in Unix, and 1 in Quartz.
  const weekday = days.replace(/\d/g, (number) => SUNDAY_FIRST[(Number(number) + (unix ? 0 : 6)) % 7]);
  const anyWeekday = weekday === "*" || weekday === "?";
  const dayOfMonth = day === "*" || day === "?" ? (anyWeekday ? "*" : "?") : day;
  return [second, minute, hour, dayOfMonth, month, anyWeekday ? "?" : weekday, ...year];
}

/**
 * The builder's choices that mean this expression, or else `custom`. What it does not say stays as it was `before`.
 * @param {string} cron
 * @param {Parts} before
 * @returns {Parts}
 */
function read(cron, before) {
  const fields = respelled(cron);
  const [second = "", minute = "", hour = "", day = "", , weekday = ""] = fields;
  const parts = {
    second: /^[0-5]?\d$/.test(second) ? second : "0",
    minute: minute.match(/^[0-5]?\d\b/)?.[0] ?? before.minute,
    hour: hour.match(/^([01]?\d|2[0-3])\b/)?.[0] ?? before.hour,
    day: day in DAYS_OF_MONTH ? day : before.day,
    weekday: weekday in DAYS_OF_WEEK ? weekday : before.weekday,
  };
  const pattern = Object.keys(PATTERNS).find((pattern) => write({ ...parts, pattern }) === fields.join(" "));
  return { ...parts, pattern: pattern ?? "custom" };
}

/**
 * Common schedules by choice, beside the expression that they make. Either side can be edited.
 * @param {{form: Form<Partial<Scheduled>>}} props
 */
export function CronBuilder({ form }) {
  const [custom, setCustom] = useState(false);
  const last = useRef(FIRST_CHOICES);
  const parts = read(form.value.schedule?.cron ?? "", last.current);
  last.current = parts;
  const byWorkingDay = form.value.schedule?.workingDay !== undefined;
  // A working day picks the day itself, from a daily expression.
  const meant = byWorkingDay ? (parts.pattern === "daily" ? "workingDay" : "custom") : parts.pattern;
  const pattern = custom ? "custom" : meant;
  const change = (/** @type {Partial<Parts>} */ changed) => {
    setCustom(changed.pattern === "custom");
    if (changed.pattern === "custom") return;
    form.set("schedule.cron", write({ ...parts, ...changed }));
    if (!changed.pattern) return;
    const firstOrLast = parts.day === "L" ? -1 : 1;
    form.set(
      "schedule.workingDay",
      changed.pattern === "workingDay" ? (form.value.schedule?.workingDay ?? firstOrLast) : undefined,
    );
    if (changed.pattern === "workingDay") form.set("schedule.onDayOff", undefined);
  };
  /** @type {(part: keyof Parts, label: string, options: Options) => Markup} */
  const choice = (part, label, options) =>
    html`<select aria-label=${label} value=${part === "pattern" ? pattern : parts[part]} onChange=${onText((value) => change({ [part]: value }))}>${optionList(options)}</select>`;
  const workingDay = {
    form,
    name: "schedule.workingDay",
    label: t("Working day of the month"),
    type: /** @type {const} */ ("number"),
    options: WORKING_DAYS,
  };
  const time = `${parts.hour.padStart(2, "0")}:${parts.minute.padStart(2, "0")}`;
  return html`
    <div class="field wide"><div class="row">
      ${choice("pattern", t("Repeat"), PATTERNS)}
      ${pattern === "weekly" && choice("weekday", t("Day"), DAYS_OF_WEEK)}
      ${pattern === "monthly" && choice("day", t("Day"), DAYS_OF_MONTH)}
      ${pattern === "workingDay" && html`<${Control} ...${workingDay} attributes=${{ name: workingDay.name, "aria-label": workingDay.label }} />`}
      ${pattern === "hourly" && choice("minute", t("Minute"), Object.fromEntries(Array.from({ length: 60 }, (_, i) => [i, `:${String(i).padStart(2, "0")}`])))}
      ${pattern !== "hourly" && pattern !== "custom" && html`<input type="time" aria-label=${t("Time")} value=${time} onChange=${onText((value) => value && change({ hour: value.slice(0, 2), minute: value.slice(3, 5) }))} />`}
    </div></div>
    <${Field} form=${form} name="schedule.cron" required mono label=${t("Cron expression")} hint=${t("Five fields as in Unix, or six with seconds first.")} />
    ${pattern === "custom" && html`<${Field} ...${workingDay} placeholder=${t("None")} />`}`;
}
