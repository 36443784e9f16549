import { useForm } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Button } from "../ui/Button.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";
import { Notice } from "../ui/Notice.js";

/** @type {Record<string, string>} */
const CHOICE_WORDS = {
  days_off: t("Days off"),
  working_days: t("All the days that are worked"),
  make_up_days: t("Make-up working days"),
  dmy: t("Day first"),
  mdy: t("Month first"),
  inclusive: t("The last day"),
  exclusive: t("The day after"),
  none: t("None: every row is a day off"),
};

/** @type {Record<string, string>} */
const MEANINGS = { off: t("Day off"), working: t("Working day"), ignore: t("Leave out") };

/** @type {Record<string, string>} */
const OPTION_WORDS = {
  flagColumn: t("Column that says which days are worked"),
  dateColumn: t("Column of dates"),
  working: t("Value or class that means a working day"),
  off: t("Value or class that means a day off"),
  ignore: t("Value or class to leave out"),
  list: t("Dates without a mark are"),
  dateOrder: t("Order within a date"),
  end: t("A range's second date is"),
  division: t("Sheet, list or region"),
  charset: t("Character set"),
};

/** @type {Record<string, string[]>} */
const FIXED_CHOICES = {
  list: ["days_off", "working_days", "make_up_days"],
  dateOrder: ["dmy", "mdy"],
  end: ["inclusive", "exclusive"],
};

/** @param {string} option */
export const isRepeatable = (option) => option in MEANINGS;

/** @param {ImportAnswer} answer */
export const answerWords = ([option, value]) =>
  `${OPTION_WORDS[option] ?? option}: ${option in FIXED_CHOICES ? CHOICE_WORDS[value] : value}`;

/** @param {{question: import("../core/api.js").Problem, answer: (...answers: ImportAnswer[]) => void}} props */
export function Question({ question, answer }) {
  const choose = (/** @type {string} */ label, /** @type {ImportAnswer[]} */ ...answers) =>
    html`<${Button} label=${label} onClick=${() => answer(...answers)} />`;
  const meanings = (/** @type {string} */ label, /** @type {string} */ value) => html`
    <div class="choice" role="group" aria-label=${label}>
      <span>${label}</span>
      <span class="row">${Object.entries(MEANINGS).map(([option, word]) => choose(word, [option, value]))}</span>
    </div>`;
  const { choices, field, reason } = question;
  const controls =
    field === "working"
      ? [...choices.map((value) => meanings(value, value)), choices.length > 1 && meanings(t("All the rest"), "*")]
      : html`<div class="cells">${choices.map((value) => choose(CHOICE_WORDS[value] ?? value, [field, value]))}</div>`;
  return html`<${Notice} tone=${choices.length ? "warn" : "bad"}>${reason}<//>${controls}`;
}

/**
 * Any option, for a file that is read without a question but not as it was meant.
 * @param {{answer: (given: ImportAnswer) => void}} props
 */
export function OtherOption({ answer }) {
  const form = useForm({ option: "flagColumn", value: "" });
  const { option, value } = form.value;
  const add = () => {
    if (value) answer([option, value.trim()]);
    form.set("value", undefined);
  };
  // Enter would otherwise import what is on show, without the option.
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    add();
  };
  const words = FIXED_CHOICES[option]?.map((choice) => [choice, CHOICE_WORDS[choice]]);
  const choosing = {
    ...form,
    set: (/** @type {string} */ path, /** @type {unknown} */ next) => {
      form.set("value", undefined);
      form.set(path, next);
    },
  };
  return html`
    <${Fold} title=${t("Read it another way")}>
      <div class="columns narrow" onKeyDown=${onKeyDown}>
        <${Field} form=${choosing} name="option" label=${t("Option")} options=${OPTION_WORDS} />
        <${Field} form=${form} name="value" label=${t("Value")} options=${words && Object.fromEntries(words)} placeholder="" hint=${option.endsWith("Column") ? t("Its header or its number, from 1.") : undefined} suggestions=${option === "flagColumn" ? ["none"] : undefined} />
      </div>
      <div><${Button} icon="plus" label=${t("Add")} disabled=${!value} onClick=${add} /></div>
    <//>`;
}
