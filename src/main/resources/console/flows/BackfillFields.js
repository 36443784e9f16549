import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLoader, useSettled } from "../core/resource.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Time } from "../ui/Time.js";

/**
 * @param {string} path of a job or a flow
 * @param {string} name
 */
export function askToBackfill(path, name) {
  showDialog({
    title: t("Backfill {name}", { name }),
    text: t("Runs the past instants of these dates, oldest first. Dates that have run before run again."),
    action: t("Backfill"),
    body: (form) => html`<${BackfillFields} form=${form} path=${path} />`,
    async submit(order) {
      /** @type {Backfill} */
      const { count } = await api.post(`${path}/backfill`, order);
      return t("Fires queued: {count}", { count });
    },
  });
}

/** @param {{form: Form<Query>, path: string}} props */
function BackfillFields({ form, path }) {
  const { from, to } = form.value;
  const range = useSettled(from && to ? JSON.stringify({ from, to }) : "");
  /** @type {Resource<Backfill>} */
  const plan = useLoader(
    range || null,
    (signal) => api.post(`${path}/backfill`, { ...JSON.parse(range), dryRun: true }, signal),
    0,
  );
  return html`
    <div class="fields">
      <${Field} form=${form} name="from" type="date" required label=${t("From")} />
      <${Field} form=${form} name="to" type="date" required label=${t("Through")} />
      <${Field} form=${form} name="param" wide mono label=${t("Parameter")} placeholder=${t("Unchanged")} />
    </div>
    ${
      range &&
      whenLoaded(
        plan,
        ({ count, first, sequential }) => html`
      <ol class="inset plain-list">
        <li><strong>${t("Fires to make: {count}", { count })}</strong></li>
        ${first.slice(0, 5).map(({ scheduledAt, businessDate }) => html`<li><${Time} at=${scheduledAt} /> <small>${businessDate && `${t("Business date")} ${businessDate}`}</small></li>`)}
        ${count > 5 && html`<li><small>${t("and {count} more", { count: count - 5 })}</small></li>`}
      </ol>
      ${!sequential && html`<${Notice}>${t("The overlap policy lets these run side by side.")}<//>`}`,
      )
    }`;
}
