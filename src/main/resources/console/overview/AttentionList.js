import { RunningOut } from "../calendars/RunningOut.js";
import { silentSince } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink, jobHref } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { MaintenanceNotice } from "../groups/maintenance.js";
import { NoExecutor } from "../groups/NoExecutor.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { whenLoaded } from "../ui/loaded.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";

/** @param {{attention: Attention, inMaintenance: Group[], group?: string, fresh: boolean}} props */
export function AttentionList({ attention, inMaintenance, group, fresh }) {
  /** @type {[found: AttentionJobs, state: string, note?: string][]} */
  const kinds = [
    [attention.flagged, "flagged"],
    [attention.holding, "failed", t("Holds back later runs")],
    [attention.failing, "failed"],
    [attention.backfills, "failed", t("Backfill")],
    [attention.approvals, "awaiting_approval"],
    [attention.late, "late"],
    [attention.waiting, "waiting"],
  ];
  const listed = kinds.flatMap(([{ items }, state, note]) => items.map((item) => ({ state, note, ...item })));
  const more = kinds.reduce((sum, [{ count }]) => sum + count, 0) - listed.length;
  // A flow that holds back later runs is also failing, and is shown once.
  const holding = attention.holding.items.map((item) => item.jobId);
  const rows = listed.filter((row) => row.state !== "failed" || row.note || !holding.includes(row.jobId));
  const { groupsWithoutExecutor: groups, calendarsRunningOut: calendars } = attention;
  const table = dataTable(rows, (row) => [row.state, row.note, row.jobId, row.runId, row.flowRunId].join(), [
    [t("Job or flow"), (row) => html`<a class="name" href=${jobHref(row)}>${row.jobName}</a>`, "lead"],
    [t("Group"), (row) => groupLink(row.group)],
    [
      t("State"),
      (row) =>
        html`<${Badge} state=${row.state} /> <small>${[row.note, row.businessDate].filter(Boolean).join(" · ")}</small>`,
    ],
    [t("Since"), (row) => html`<${Time} relative at=${row.since} />`],
    [
      "",
      (row) =>
        row.flowRunId
          ? html`<a href="#/flow-runs/${row.flowRunId}">${t("See the flow run")}</a>`
          : row.runId && html`<a href="#/runs/${row.runId}">${t("See the run")}</a>`,
      "number",
    ],
  ]);
  return html`
    <${Card} flush title=${t("Needs attention")} actions=${more > 0 && html`<small>${t("and {count} more", { count: more })}</small>`}>
      ${groups.slice(0, 5).map((name) => html`<${NoExecutor} group=${name} />`)}
      ${inMaintenance.slice(0, 5).map((one) => html`<${MaintenanceNotice} group=${one} />`)}
      ${calendars.slice(0, 5).map((calendar) => html`<${RunningOut} calendar=${calendar} />`)}
      ${rows.length ? table : !groups.length && !calendars.length && !inMaintenance.length && html`<${NothingListed} group=${group} fresh=${fresh} />`}
    <//>`;
}

/**
 * An empty list is not yet good news: it may be old, firing may be held, or a deadline may have been missed.
 * @param {{group?: string, fresh: boolean}} props
 */
function NothingListed({ group, fresh }) {
  /** @type {Resource<Cluster>} */
  const cluster = useResource("/cluster", 5000);
  /** @type {Resource<Listing<Alert>>} */
  const alerts = useResource(withQuery("/alerts", { group, state: "open", limit: 1 }), 5000);
  if (silentSince.use() || !fresh || cluster.error || alerts.error)
    return html`<${Empty} icon="warning" title=${t("How things stand is not known")} />`;
  return whenLoaded(cluster, ({ held }) =>
    whenLoaded(alerts, ({ items }) => {
      if (held) return html`<${Empty} icon="pause" title=${t("Firing is on hold")} />`;
      return items.length
        ? html`<${Empty} icon="bell" title=${t("Alerts are open")}><${Button} label=${t("See the alerts")} href=${withQuery("#/alerts", { group, state: "open" })} /><//>`
        : html`<${Empty} icon="check" title=${t("All is well")} hint=${t("Nothing is failing, late or waiting.")} />`;
    }),
  );
}
