import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames, useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { scheduledColumns } from "../jobs/scheduled.js";
import { Badge } from "../ui/Badge.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Filter } from "../ui/Filter.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";
import { askToStartFlow } from "./controls.js";

/** @param {{query: Query}} props */
export function FlowList({ query: { q, group, state, cursor } }) {
  /** @type {Resource<Listing<Flow>>} */
  const flows = useResource(withQuery("/flows", { q, group, state, cursor, limit: 50 }));
  const empty =
    q || group || state
      ? nothingMatches()
      : html`<${Empty} icon="flow" title=${t("No flows yet")} hint=${t("A flow runs jobs in order as one unit, such as an end of day, and resumes from where it failed.")} />`;
  const [name, schedule, , , ...rest] = scheduledColumns(
    "flows",
    (/** @type {Flow} */ flow) => t("{count} steps", { count: flow.stepCount }),
    askToStartFlow,
  );
  /** @type {Column<Flow>} */
  const last = [
    t("Last run"),
    ({ lastRun: run }) =>
      run
        ? html`<a href="#/flow-runs/${run.id}"><${Badge} state=${run.state} /></a> <small>${run.businessDate}</small>`
        : "–",
    "tight",
  ];
  return html`
    <${Card} flush>
      <div class="toolbar">
        <${Filter} name="q" label=${t("Search")} />
        <${Filter} name="group" label=${t("All groups")} options=${useNames("/groups")} />
        <${Filter} name="state" label=${t("Any state")} options=${{ failing: t("Failing") }} />
      </div>
      ${pagedList(flows, empty, (items) => dataTable(items, (flow) => flow.id, [name, schedule, last, ...rest]))}
    <//>`;
}
