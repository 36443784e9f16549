import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { useExecutors } from "../groups/NoExecutor.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";

/** @param {Job} job */
export function askToTrigger(job) {
  showDialog({
    title: t("Trigger {name}", { name: job.name }),
    action: t("Trigger"),
    initial: { param: job.param || undefined },
    body: (form) => html`<${TriggerFields} form=${form} group=${job.group} />`,
    async submit({ param = "", ...order }) {
      /** @type {{fireId: number}} */
      const { fireId } = await api.post(`/jobs/${job.id}/trigger`, {
        ...order,
        ...(param !== (job.param ?? "") && { param }),
      });
      navigate(`#/fires/${fireId}`);
    },
  });
}

/** @param {{form: Form<unknown>, group: string}} props */
function TriggerFields({ form, group }) {
  const addresses = useExecutors(group).map(({ address }) => address);
  return html`
    <${Field} form=${form} name="param" type="textarea" mono label=${t("Parameter")} hint=${t("For this fire only.")} />
    <div class="fields">
      <${Field} form=${form} name="at" type="instant" label=${t("At")} hint=${t("Empty means now.")} />
      <${Field} form=${form} name="executor" label=${t("Executor")} options=${addresses} placeholder=${t("By the job's route")} />
    </div>`;
}
