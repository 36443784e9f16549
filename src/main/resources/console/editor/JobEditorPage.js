import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { ROUTE_WORDS } from "../core/words.js";
import { LabelsField } from "../groups/placement.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";
import { ActionSection } from "./ActionSection.js";
import { EditorPage } from "./EditorPage.js";
import { PolicySection } from "./PolicySection.js";
import { ScheduleSection } from "./ScheduleSection.js";

/** @param {{id?: string, query: Query}} props */
export function JobEditorPage({ id, query }) {
  const resources = useNames("/resources");
  /** @type {(form: Form<Partial<Job>>) => Content} */
  const sections = (form) => html`
    <${ActionSection} form=${form} />
    <${ScheduleSection} form=${form} />
    <${Fold} title=${t("Routing and shards")} hint=${ROUTE_WORDS[form.value.route ?? "round_robin"]}>
      <div class="fields">
        <${Field} form=${form} name="route" label=${t("Route")} options=${ROUTE_WORDS} />
        <${LabelsField} form=${form} />
        <${Field} form=${form} name="shards" type="number" label=${t("Shards")} placeholder="1" hint=${t("Spread over the live executors.")} />
        <${Field} form=${form} name="executorWait" label=${t("Wait for an executor")} placeholder="5m" hint=${t("After that, the run fails.")} />
      </div>
    <//>
    <${Fold} title=${t("Resources and priority")} hint=${form.value.resources?.join(", ")}>
      <div class="fields">
        <${Field} form=${form} name="resources" type="list" label=${t("Resources")} suggestions=${resources} hint=${t("A run waits until it can hold them all.")} />
        <${Field} form=${form} name="priority" type="number" label=${t("Priority")} placeholder="5" hint=${t("From 0 to 9. The higher goes first for a resource or a full executor.")} />
      </div>
    <//>
    <${Fold} title=${t("Timeout and retries")}>
      <div class="fields">
        <${Field} form=${form} name="timeout" label=${t("Timeout")} placeholder=${t("None")} hint=${t("Such as 90s, 30m or 1h30m.")} />
        <${Field} form=${form} name="retry.max" type="number" label=${t("Retries")} placeholder="0" />
        <${Field} form=${form} name="retry.backoff" label=${t("First wait")} placeholder="10s" hint=${t("It doubles with each retry.")} />
        <${Field} form=${form} name="retry.maxBackoff" label=${t("Longest wait")} placeholder="1h" />
      </div>
    <//>
    <${PolicySection} form=${form} withScope />
    <${Fold} title=${t("Tasks")}>
      <div class="fields">
        <${Field} form=${form} name="tasks.concurrency" type="number" label=${t("Tasks under way at once")} placeholder="5000" />
        <${Field} form=${form} name="tasks.perSecond" type="number" label=${t("Tasks started a second")} />
      </div>
    <//>
    <${Fold} title=${t("Child jobs")} hint=${form.value.children?.join(", ")}>
      <${Field} form=${form} name="children" type="list" label=${t("Fire these after a success")} hint=${t("A job's name, or group/name for a job of another group.")} />
    <//>`;
  return html`<${EditorPage} collection="jobs" id=${id} query=${query} blank=${{}} sections=${sections} newTitle=${t("New job")} listTitle=${t("Jobs")} />`;
}
