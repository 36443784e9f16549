import { formatElapsed, messageOf } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { stateOptions } from "../core/states.js";
import { TRIGGER_WORDS } from "../core/words.js";
import { Badge } from "../ui/Badge.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Filter } from "../ui/Filter.js";
import { Time } from "../ui/Time.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";
import { StepGrid } from "./StepGrid.js";

const STATES = stateOptions([
  "waiting",
  "running",
  "paused",
  "stopping",
  "succeeded",
  "failed",
  "cancelled",
  "skipped",
]);

/** @param {{query: Query}} props */
export function FlowRunList({ query: { flow, state, cursor } }) {
  /** @type {Resource<Listing<FlowRun>>} */
  const runs = useResource(withQuery("/flow-runs", { flow, state, cursor, limit: 30 }));
  const empty = state
    ? nothingMatches()
    : html`<${Empty} icon="flow" title=${t("Nothing has run yet")} hint=${t("Runs appear here when a schedule fires or somebody triggers a flow.")} />`;
  return html`
    ${flow && Boolean(runs.data?.items.length) && html`<${Card} title=${t("Past runs by step")}><${StepGrid} runs=${runs.data?.items} /><//>`}
    <${Card} flush>
      <div class="toolbar"><${Filter} name="state" label=${t("Any state")} options=${STATES} /></div>
      ${pagedList(runs, empty, (items) =>
        dataTable(items, (run) => run.id, [
          [
            t("Business date"),
            (run) =>
              html`<a class="name" href="#/flow-runs/${run.id}">${run.businessDate}</a><span class="sub">${flow ? "" : `${run.group}/${run.flow} · `}${TRIGGER_WORDS[run.trigger]}</span>`,
            "lead",
          ],
          [t("State"), (run) => html`<${Badge} state=${run.state} />`, "tight"],
          [t("Started"), (run) => html`<${Time} at=${run.startedAt} />`],
          [t("Took"), formatElapsed, "number"],
          [t("Message"), (run) => html`<span class="clip" title=${messageOf(run)}>${messageOf(run)}</span>`, "message"],
        ]),
      )}
    <//>`;
}
