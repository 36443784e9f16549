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
    text: t("Runs the past instants of these dates, oldest first."),
    action: t("Backfill"),
    body: (form) => html`<${BackfillFields} form=${form} path=${path} />`,
    async submit(order) {
      /** @type {Backfill} */
      const { count } = await api.post(`${path}/backfill`, order);
      if (!count) throw new Error(t("These dates have nothing to run."));
      return t("Fires queued: {count}", { count });
    },
  });
}

/** @param {{form: Form<Query>, path: string}} props */
function BackfillFields({ form, path }) {
  const { from, to, repeat } = form.value;
  const range = useSettled(from && to ? JSON.stringify({ from, to, repeat }) : "");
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
        ({ count, leftOut, first, sequential, zone }) => html`
      <ol class="inset plain-list">
        <li><strong>${count ? t("Fires to make: {count}", { count }) : t("These dates have nothing to run.")}</strong></li>
        ${first.slice(0, 5).map(({ scheduledAt, businessDate }) => html`<li><${Time} at=${scheduledAt} zone=${zone} /> <small>${businessDate && `${t("Business date")} ${businessDate}`}</small></li>`)}
        ${count > 5 && html`<li><small>${t("and {count} more", { count: count - 5 })}</small></li>`}
      </ol>
      ${leftOut > 0 && html`<${Notice}>${t("Left out because their dates have run: {count}", { count: leftOut })}<//>`}
      ${!sequential && html`<${Notice}>${t("The overlap policy lets these run side by side.")}<//>`}`,
      )
    }
    ${plan.data?.leftOut || repeat ? html`<${Field} form=${form} name="repeat" type="checkbox" label=${t("Run them again")} />` : null}`;
}
