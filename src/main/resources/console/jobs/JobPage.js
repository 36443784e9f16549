import { audienceOf } from "../alerts/rules.js";
import { AuditList } from "../audit/AuditList.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { isAdministrator } from "../core/session.js";
import { LANGUAGE_WORDS, ROUTE_WORDS } from "../core/words.js";
import { MaintenanceNotice } from "../groups/maintenance.js";
import { JobNotices, labelPairs } from "../groups/placement.js";
import { outcomesChart, useHours } from "../overview/charts.js";
import { RunList } from "../runs/RunList.js";
import { TaskList } from "../tasks/TaskList.js";
import { Card } from "../ui/Card.js";
import { Facts } from "../ui/Facts.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { Tabs } from "../ui/Tabs.js";
import { ScriptHistory } from "./ScriptHistory.js";
import { scheduledActions, scheduledFacts, standingBadge } from "./scheduled.js";
import { askToTrigger } from "./trigger.js";

/** @param {{id: string, query: Query}} props */
export function JobPage({ id, query }) {
  /** @type {Resource<Job>} */
  const resource = useResource(pathOf`/jobs/${id}`);
  /** @type {Resource<Group>} */
  const group = useResource(resource.data ? pathOf`/groups/${resource.data.group}` : null, 10_000);
  const totals = useHours(pathOf`/jobs/${id}/hours`, 24);
  return whenLoaded(resource, (job) => {
    const tabs = {
      runs: t("Runs"),
      tasks: t("Tasks"),
      outcomes: t("Outcomes"),
      ...(job.script && { script: t("Script") }),
      ...(isAdministrator() && { changes: t("Changes") }),
    };
    /** @type {Record<string, () => Content>} */
    const panels = {
      runs: () => html`<${RunList} query=${{ ...query, job: id }} ofOneJob />`,
      tasks: () => html`<${TaskList} job=${job} query=${query} />`,
      outcomes: () => html`<${Card} title=${t("Outcomes by the hour")}>${whenLoaded(totals, outcomesChart)}<//>`,
      script: () => html`<${ScriptHistory} job=${job} />`,
      changes: () => html`<${Card} flush><${AuditList} query=${{ object: `job/${id}`, cursor: query.cursor }} /><//>`,
    };
    return html`
      <${Page} title=${job.name} parent=${[t("Jobs"), "#/jobs"]} badge=${standingBadge(job)} lead=${job.description} actions=${scheduledActions("jobs", job, () => askToTrigger(job))}>
        ${job.problem && html`<${Notice} tone="bad">${job.problem}<//>`}
        <${MaintenanceNotice} group=${group.data} />
        <${JobNotices} job=${job} group=${group.data} />
        <${Card}><${Facts} items=${[...scheduledFacts(job), ...jobFacts(job), [t("Alerts go to"), group.data && audienceOf({ ...group.data.alerts, ...job.alerts })]]} /><//>
        <${Tabs} tabs=${tabs} />
        ${(panels[query.tab ?? ""] ?? panels.runs)()}
      <//>`;
  });
}

/**
 * @param {Job} job
 * @returns {[string, Content][]}
 */
const jobFacts = (job) => [
  [t("Handler"), job.handler && html`<code>${job.handler}</code>`],
  [t("Script"), job.script && LANGUAGE_WORDS[job.script.language]],
  [t("Route"), ROUTE_WORDS[job.route]],
  [t("Required labels"), labelPairs(job.labels).join(", ")],
  [t("Shards"), (job.shards ?? 1) > 1 && job.shards],
  [
    t("Resources"),
    job.resources &&
      html`<div class="cells">${job.resources.map((name) => html`<a class="chip" href=${pathOf`#/resources/${name}`}>${name}</a>`)}</div>`,
  ],
  [t("Priority"), job.priority !== 5 && job.priority],
  [t("Timeout"), job.timeout],
  [
    t("Retries"),
    job.retry?.max
      ? t("Up to {count}, first after {backoff}", { count: job.retry.max, backoff: job.retry.backoff })
      : null,
  ],
  [t("Child jobs"), job.children.join(", ")],
];
