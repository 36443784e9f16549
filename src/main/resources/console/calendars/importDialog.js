import { api } from "../core/api.js";
import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader, useSettled } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { useLayoutEffect, useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { ImportPreview } from "./ImportPreview.js";
import { answerWords, isRepeatable, OtherOption, Question } from "./importOptions.js";

/**
 * @param {string} name
 * @param {ImportDraft} draft
 * @param {ImportAnswer[]} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<ImportedCalendar>}
 */
function send(name, { file, dates = "", replace }, options, signal) {
  const query = new URLSearchParams([["mode", replace ? "replace" : "add"], ...options]);
  return api.post(
    `${pathOf`/calendars/${name}/import`}?${query}`,
    new Blob([file ?? dates], { type: "text/plain" }),
    signal,
  );
}

/** @param {{name: string, form: Form<ImportDraft>, onRehearsed: (options: ImportAnswer[] | null) => void}} props */
function Rehearsal({ name, form, onRehearsed }) {
  const { file, dates = "", replace } = form.value;
  const [answers, setAnswers] = useState(/** @type {ImportAnswer[]} */ ([]));
  const typed = useSettled(dates);
  const key = file || typed ? JSON.stringify([file?.name, file?.lastModified, typed, replace, answers]) : null;
  const { data, error, stale } = useLoader(
    key,
    (signal) => send(name, { file, dates: typed, replace }, [...answers, ["dryRun", "true"]], signal),
    0,
  );
  const shown = !stale && !error && (file || typed === dates) ? data : undefined;
  useLayoutEffect(() => setAnswers([]), [file]);
  useLayoutEffect(() => onRehearsed(shown ? [...answers, ["version", String(shown.version)]] : null), [shown]);
  const answer = (/** @type {ImportAnswer[]} */ ...more) =>
    setAnswers([...answers.filter(([option]) => isRepeatable(option) || option !== more[0][0]), ...more]);
  const undo = (/** @type {ImportAnswer} */ given) =>
    html`<${Button} icon="cross" label=${answerWords(given)} onClick=${() => setAnswers(answers.filter((other) => other !== given))} />`;
  return html`
    <div class="stack" id="rehearsal" aria-live="polite" aria-busy=${stale}>
      ${answers.length > 0 && html`<div class="cells">${answers.map(undo)}</div>`}
      ${error && html`<${Question} question=${error} answer=${answer} />`}
      ${key && html`<${OtherOption} answer=${answer} />`}
      ${shown && html`<${ImportPreview} calendar=${shown} />`}
    </div>`;
}

/**
 * Nothing is saved but what the preview has shown, on the version of the calendar that it was shown for.
 * @param {string} name
 */
export function askToImport(name) {
  /** @type {ImportAnswer[] | null} */
  let rehearsed = null;
  const onRehearsed = (/** @type {ImportAnswer[] | null} */ options) => {
    rehearsed = options;
  };
  showDialog({
    title: t("Import dates"),
    text: t("An iCalendar, CSV, Excel or JSON file, or one date or range a line."),
    action: t("Import dates"),
    wide: true,
    initial: /** @type {ImportDraft} */ ({}),
    body(form) {
      const choose = (/** @type {Event} */ event) =>
        form.set("file", /** @type {HTMLInputElement} */ (event.currentTarget).files?.[0]);
      return html`
        <${Field} form=${form} name="file" label=${t("File")} control=${(/** @type {object} */ attributes) => html`<input ...${attributes} type="file" onChange=${choose} />`} />
        ${!form.value.file && html`<${Field} form=${form} name="dates" type="textarea" required mono label=${t("Or paste dates")} placeholder=${"2027-02-06..2027-02-12\n2027-02-14 work"} />`}
        <${Field} form=${form} name="replace" type="checkbox" label=${t("Drop the calendar's other dates")} />
        <${Rehearsal} name=${name} form=${form} onRehearsed=${onRehearsed} />`;
    },
    async submit(draft) {
      if (!rehearsed) throw new Error(t("Nothing is saved until the preview shows what will change."));
      const { imported } = await send(name, draft, rehearsed);
      return t("Saved {name}. New days off: {off}. New working days: {working}.", {
        name,
        off: formatCount(imported.nowOff.length),
        working: formatCount(imported.nowWorking.length),
      });
    },
  });
}
