import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames, useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { stateOptions } from "../core/states.js";
import { LANGUAGE_WORDS } from "../core/words.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Filter } from "../ui/Filter.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";
import { BulkBar } from "./BulkBar.js";
import { RECENT_RUNS, scheduledColumns } from "./scheduled.js";
import { useSelection } from "./selection.js";
import { askToTrigger } from "./trigger.js";

const JOB_STATES = { failing: t("Failing"), ...stateOptions(["running", "waiting", "finished", "flagged"]) };

/** @param {{query: Query}} props */
export function JobsPage({ query: { q, group, state, enabled, handler, calendar, cursor } }) {
  const filter = { q, group, state, enabled, handler, calendar };
  /** @type {Resource<Listing<Job>>} */
  const jobs = useResource(withQuery("/jobs", { ...filter, cursor, recent: 2 * RECENT_RUNS, limit: 50 }));
  const selection = useSelection(withQuery("", { ...filter, cursor }), jobs.stale ? [] : (jobs.data?.items ?? []));
  const create =
    may("editor") &&
    html`<${Button} kind="primary" icon="plus" label=${t("New job")} href=${withQuery("#/jobs/new", { group })} />`;
  const empty = Object.values(filter).some(Boolean)
    ? nothingMatches()
    : html`<${Empty} icon="list" title=${t("No jobs yet")} hint=${t("A job names a handler in one of your groups, and says when to run it.")}>${create}<//>`;
  /** @type {Column<Job>[]} */
  const columns = [
    ...(may("operator") ? [selection.column] : []),
    ...scheduledColumns("jobs", (job) => job.handler ?? LANGUAGE_WORDS[job.script?.language ?? ""], askToTrigger),
  ];
  return html`
    <${Page} title=${t("Jobs")} actions=${html`<${LiveToggle} />${create}`}>
      <${Card} flush>
        <div class="toolbar">
          <${Filter} name="q" label=${t("Search name, handler or owner")} />
          <${Filter} name="group" label=${t("All groups")} options=${useNames("/groups")} />
          <${Filter} name="state" label=${t("Any state")} options=${JOB_STATES} />
          <${Filter} name="enabled" label=${t("Enabled or paused")} options=${{ true: t("Enabled"), false: t("Paused") }} />
          ${handler && html`<${Filter} name="handler" label=${t("Any handler")} options=${[handler]} />`}
          ${calendar && html`<${Filter} name="calendar" label=${t("Any calendar")} options=${[calendar]} />`}
        </div>
        ${(selection.everything || selection.ids.length > 0) && html`<${BulkBar} selection=${selection} filter=${filter} hasMore=${Boolean(cursor || jobs.data?.next)} />`}
        ${pagedList(jobs, empty, (items) => dataTable(items, (job) => job.id, columns))}
      <//>
    <//>`;
}
