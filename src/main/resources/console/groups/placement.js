import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Declared } from "../jobs/Declared.js";
import { Field } from "../ui/Field.js";
import { ListInput } from "../ui/ListInput.js";
import { Notice } from "../ui/Notice.js";
import { NoExecutor, useExecutors } from "./NoExecutor.js";

/** @param {Record<string, string>} [labels] */
export const labelPairs = (labels = {}) => Object.entries(labels).map(([name, value]) => `${name}=${value}`);

/**
 * Why a job's runs would wait, and where it is declared if that is not the console.
 * @param {{job: Job, group?: Group}} props
 */
export function JobNotices({ job: { group: name, warning, source }, group }) {
  return html`
    ${group?.executors.length === 0 ? html`<${NoExecutor} group=${name} />` : group && warning && html`<${Notice}>${warning}<//>`}
    <${Declared} source=${source} />`;
}

/** @param {{form: Form<Partial<Job>>}} props */
export function LabelsField({ form }) {
  const offered = useExecutors(form.value.group ?? "").flatMap((executor) => labelPairs(executor.labels));
  // A pair without its "=" is kept, with no value, so that the API says what is wrong with it.
  const split = (/** @type {string} */ pair) => [pair.replace(/=.*/, "").trim(), pair.replace(/^[^=]*=?/, "").trim()];
  const control = (/** @type {Record<string, unknown>} */ attributes) =>
    html`<${ListInput} attributes=${attributes} values=${labelPairs(form.value.labels)} suggestions=${[...new Set(offered)]} onChange=${(/** @type {string[]} */ pairs) => form.set("labels", Object.fromEntries(pairs.map(split)))} />`;
  return html`<${Field} form=${form} name="labels" label=${t("Required labels")} control=${control} hint=${t("Such as zone=east. Only executors that have them all get its runs.")} />`;
}
