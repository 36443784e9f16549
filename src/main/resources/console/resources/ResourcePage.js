import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { askToDelete } from "../ui/deletion.js";
import { Facts } from "../ui/Facts.js";
import { whenLoaded } from "../ui/loaded.js";
import { Page } from "../ui/Page.js";
import { mayChange, whyReadOnly } from "../ui/sharing.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";
import { editResource } from "./dialogs.js";

/** @param {{id: string}} props */
export function ResourcePage({ id }) {
  const path = pathOf`/resources/${id}`;
  /** @type {Resource<SharedResource>} */
  const loaded = useResource(path);
  return whenLoaded(loaded, (resource) => {
    const { name, limit, held, waiting, holders, waiters, usedBy } = resource;
    const actions =
      mayChange(resource) &&
      html`
      <${Button} compact icon="trash" label=${t("Delete")} onClick=${() => askToDelete(name, t("A resource that a job names cannot be deleted."), path, "#/resources")} />
      <${Button} icon="edit" label=${t("Edit")} onClick=${() => editResource(resource)} />`;
    const jobs = usedBy.map((job) => html`<a class="chip" href="#/jobs/${job.id}">${job.group}/${job.name}</a>`);
    const facts = [
      [t("Runs at once"), formatCount(limit)],
      [t("Holding it"), formatCount(held)],
      [t("In line"), formatCount(waiting)],
      [t("Jobs"), jobs.length > 0 && html`<div class="cells">${jobs}</div>`],
    ];
    return html`
      <${Page} title=${name} parent=${[t("Resources"), "#/resources"]} lead=${resource.description} actions=${actions}>
        ${whyReadOnly(resource)}
        <${Card}><${Facts} items=${facts} /><//>
        <${Claimants} title=${t("Holding it")} runs=${holders} total=${held} note=${t("A lost run frees its permit, though it may still be working.")} />
        <${Claimants} title=${t("In line")} runs=${waiters} total=${waiting} note=${t("Higher priorities go first. After 10 s, the longest waiter is passed over at most nine times.")} />
      <//>`;
  });
}

/** @param {{title: string, runs: Claimant[], total: number, note: string}} props */
function Claimants({ title, runs, total, note }) {
  const table = dataTable(runs, (run) => run.runId ?? `hidden ${runs.indexOf(run)}`, [
    [
      t("Job"),
      ({ jobId, jobName }) =>
        jobId
          ? html`<a class="name" href="#/jobs/${jobId}">${jobName}</a>`
          : html`<span class="muted">${t("Of another group")}</span>`,
      "lead",
    ],
    [t("Group"), ({ group }) => group && groupLink(group)],
    [t("Run"), ({ runId }) => runId && html`<a href="#/runs/${runId}">${runId}</a>`],
    [t("Priority"), ({ priority }) => priority, "number"],
    [t("Due"), ({ dueAt }) => html`<${Time} relative at=${dueAt} />`, "number"],
  ]);
  const more = total > runs.length && runs.length > 0 && t("The first {count} are shown.", { count: runs.length });
  return html`
    <${Card} flush title=${title}>
      ${runs.length > 0 && table}
      <p class="card-body muted">${runs.length ? html`${note} ${more}` : t("No run at present.")}</p>
    <//>`;
}
