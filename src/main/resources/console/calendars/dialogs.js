import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate, pathOf } from "../core/router.js";
import { WEEKDAY_WORDS, WEEKDAYS } from "../core/words.js";
import { Checks } from "../ui/Checks.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { weekdayOf } from "./Month.js";

/**
 * Changes a calendar as it is now stored, so that dates which somebody else has just added are kept.
 * @param {string} name
 * @param {(stored: Calendar) => Partial<Calendar>} change
 */
async function changeCalendar(name, change) {
  const path = pathOf`/calendars/${name}`;
  /** @type {Calendar} */
  const stored = await api.get(path);
  await api.put(path, { ...stored, ...change(stored) });
  return t("Saved {name}", { name });
}

/** @param {Calendar} calendar */
const settingsOf = ({ workingWeek, completeThrough }) => ({ workingWeek, completeThrough });

/** @param {Calendar} [stored] */
export function editCalendar(stored) {
  showDialog({
    title: stored ? t("Edit {name}", { name: stored.name }) : t("New calendar"),
    initial: {
      name: stored?.name ?? "",
      workingWeek: stored?.workingWeek ?? WEEKDAYS.slice(0, 5).map(({ key }) => key),
      completeThrough: stored?.completeThrough,
      version: stored?.version,
    },
    edited: stored && { path: pathOf`/calendars/${stored.name}`, stored, settingsOf },
    body: (form) => html`
      ${!stored && html`<${Field} form=${form} name="name" required label=${t("Name")} />`}
      <${Checks} form=${form} name="workingWeek" label=${t("Working week")} options=${WEEKDAY_WORDS} />
      <${Field} form=${form} name="completeThrough" type="date" label=${t("Complete through")} hint=${t("By default the end of the last year that it lists. An alert opens 30 days before.")} />`,
    async submit({ name, workingWeek, completeThrough, version }) {
      if (stored) return changeCalendar(name, () => ({ workingWeek, completeThrough, version }));
      /** @type {Calendar} */
      const made = await api.post("/calendars", { name, workingWeek, completeThrough });
      navigate(pathOf`#/calendars/${made.name}`);
    },
  });
}

/**
 * @param {string} name
 * @param {CalendarDay} day
 */
export function askToFlipDay(name, { date, kind }) {
  const toWork = kind === "weekend" || kind === "holiday";
  showDialog({
    title: toWork ? t("Make {date} a working day?", { date }) : t("Make {date} a day off?", { date }),
    text: t("Every job and flow that follows this calendar is rescheduled."),
    submit: () =>
      changeCalendar(name, ({ workingWeek, holidays, workingDays }) => {
        const usuallyWorked = workingWeek.includes(WEEKDAYS[weekdayOf(date)].key);
        /** @type {(dates: string[], listed: boolean) => string[]} */
        const put = (dates, listed) => [...dates.filter((other) => other !== date), ...(listed ? [date] : [])];
        return {
          holidays: put(holidays, usuallyWorked && !toWork),
          workingDays: put(workingDays, toWork && !usuallyWorked),
        };
      }),
  });
}
