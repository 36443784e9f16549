import { formatElapsed, messageOf } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames, useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { RUN_STATES, stateOptions } from "../core/states.js";
import { TRIGGER_WORDS } from "../core/words.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Filter } from "../ui/Filter.js";
import { Time } from "../ui/Time.js";
import { showFailure } from "../ui/Toasts.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";
import { askToKillAll, askToRerunAll, isRerunnable } from "./bulk.js";

const STATE_FILTERS = {
  "failed,timed_out,lost": t("Any failure"),
  "scheduled,waiting": t("Not started"),
  ...stateOptions(RUN_STATES),
};

/**
 * Runs with their filters.
 * @param {{query: Query, ofOneJob?: boolean}} props
 */
export function RunList({ query: { job, group, state, from, to, cursor }, ofOneJob }) {
  const filter = { job, group, state, from, to };
  /** @type {Resource<Listing<Run>>} */
  const runs = useResource(withQuery("/runs", { ...filter, cursor, limit: 50 }), 2000);
  const groups = useNames(ofOneJob ? null : "/groups");
  const empty =
    group || state || from || to
      ? nothingMatches()
      : html`<${Empty} icon="pulse" title=${t("Nothing has run yet")} hint=${t("Runs appear here when a schedule fires or somebody triggers a job.")} />`;
  /** @type {Column<Run>} */
  const which = ofOneJob
    ? [
        t("Run"),
        (run) =>
          html`<a class="name" href="#/runs/${run.id}">#${run.id}</a><span class="sub">${describeRun(run)}</span>`,
        "lead",
      ]
    : [
        t("Run"),
        (run) =>
          html`<a class="name" href="#/runs/${run.id}">${run.jobName}</a><span class="sub">${run.group} · ${describeRun(run)}</span>`,
        "lead",
      ];
  return html`
    <${Card} flush>
      <div class="toolbar">
        ${!ofOneJob && html`<${Filter} name="group" label=${t("All groups")} options=${groups} />`}
        ${!ofOneJob && job && html`<${Filter} name="job" label=${t("All jobs")} options=${{ [job]: runs.data?.items[0]?.jobName ?? job }} />`}
        <${Filter} name="state" label=${t("Any state")} options=${STATE_FILTERS} />
        <${Filter} name="from" label=${t("From")} instant />
        <${Filter} name="to" label=${t("To")} instant />
        <span class="grow"></span>
        ${
          may("operator") &&
          html`
          ${/^(running|waiting)$/.test(state ?? "") && html`<${Button} icon="stop" label=${t("Kill all")} onClick=${() => askToKillAll(filter).catch(showFailure)} />`}
          ${isRerunnable(state) && html`<${Button} icon="again" label=${t("Run all again")} onClick=${() => askToRerunAll(filter)} />`}`
        }
      </div>
      ${pagedList(runs, empty, (items) =>
        dataTable(items, (run) => run.id, [
          which,
          [t("State"), (run) => html`<${Badge} state=${run.state} />`, "tight"],
          [t("Scheduled for"), (run) => html`<${Time} at=${run.scheduledAt} />`],
          [t("Took"), formatElapsed, "number"],
          [t("Executor"), (run) => html`<span class="muted">${run.executor?.replace(/^http:\/\/|\/$/g, "")}</span>`],
          [t("Message"), (run) => html`<span class="clip" title=${messageOf(run)}>${messageOf(run)}</span>`, "message"],
        ]),
      )}
    <//>`;
}

/** @param {Run} run */
function describeRun({ trigger, shardIndex, shardTotal, attempt, instants }) {
  return [
    TRIGGER_WORDS[trigger],
    shardTotal > 1 && t("shard {index}", { index: shardIndex }),
    attempt > 1 && t("attempt {attempt}", { attempt }),
    instants > 1 && t("{count} instants", { count: instants }),
  ]
    .filter(Boolean)
    .join(" · ");
}
