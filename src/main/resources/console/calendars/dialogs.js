import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate, pathOf, withQuery } from "../core/router.js";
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
  const { workingWeek, holidays, workingDays } = { ...stored, ...change(stored) };
  await api.put(path, { workingWeek, holidays, workingDays });
  return t("Saved {name}", { name });
}

/** @param {Calendar} [stored] */
export function editCalendar(stored) {
  showDialog({
    title: stored ? t("Edit {name}", { name: stored.name }) : t("New calendar"),
    initial: {
      name: stored?.name ?? "",
      workingWeek: stored?.workingWeek ?? WEEKDAYS.slice(0, 5).map(({ key }) => key),
    },
    body: (form) => html`
      ${!stored && html`<${Field} form=${form} name="name" required label=${t("Name")} />`}
      <${Checks} form=${form} name="workingWeek" label=${t("Working week")} options=${WEEKDAY_WORDS} />`,
    async submit({ name, workingWeek }) {
      if (stored) return changeCalendar(name, () => ({ workingWeek }));
      /** @type {Calendar} */
      const made = await api.post("/calendars", { name, workingWeek });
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

/** @param {string} name */
export function askToImport(name) {
  showDialog({
    title: t("Import dates"),
    text: t("An iCalendar file, a CSV file, or one date or range a line."),
    action: t("Import dates"),
    initial: /** @type {{file?: File, dates?: string, replace?: boolean}} */ ({}),
    body(form) {
      const choose = (/** @type {Event} */ event) =>
        form.set("file", /** @type {HTMLInputElement} */ (event.currentTarget).files?.[0]);
      return html`
        <${Field} form=${form} name="file" label=${t("File")} control=${(/** @type {object} */ attributes) => html`<input ...${attributes} type="file" onChange=${choose} />`} />
        ${!form.value.file && html`<${Field} form=${form} name="dates" type="textarea" required mono label=${t("Or paste dates")} placeholder=${"2027-02-06..2027-02-12\n2027-02-14 work"} />`}
        <${Field} form=${form} name="replace" type="checkbox" label=${t("Drop the calendar's other dates")} />`;
    },
    async submit({ file, dates = "", replace }) {
      await api.post(
        withQuery(pathOf`/calendars/${name}/import`, { mode: replace ? "replace" : "add" }),
        new Blob([file ?? dates], { type: "text/plain" }),
      );
      return t("Saved {name}", { name });
    },
  });
}
