import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink, jobHref } from "../core/links.js";
import { NoExecutor } from "../groups/NoExecutor.js";
import { Badge } from "../ui/Badge.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";

/** @param {{attention: Attention}} props */
export function AttentionList({ attention }) {
  const kinds = Object.entries({
    flagged: attention.flagged,
    failed: attention.failing,
    late: attention.late,
    waiting: attention.waiting,
  });
  const rows = kinds.flatMap(([state, { items }]) => items.map((item) => ({ state, ...item })));
  const more = kinds.reduce((sum, [, { count }]) => sum + count, 0) - rows.length;
  const groups = attention.groupsWithoutExecutor;
  const table = dataTable(rows, (row) => `${row.state}/${row.jobId}`, [
    [t("Job or flow"), (row) => html`<a class="name" href=${jobHref(row)}>${row.jobName}</a>`, "lead"],
    [t("Group"), (row) => groupLink(row.group)],
    [t("State"), (row) => html`<${Badge} state=${row.state} />`],
    [t("Since"), (row) => html`<${Time} relative at=${row.since} />`],
    ["", (row) => row.runId && html`<a href="#/runs/${row.runId}">${t("See the run")}</a>`, "number"],
  ]);
  return html`
    <${Card} flush title=${t("Needs attention")} actions=${more > 0 && html`<small>${t("and {count} more", { count: more })}</small>`}>
      ${groups.slice(0, 5).map((group) => html`<${NoExecutor} group=${group} />`)}
      ${rows.length ? table : !groups.length && html`<${Empty} icon="check" title=${t("All is well")} hint=${t("Nothing is failing, late or waiting.")} />`}
    <//>`;
}
