import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { calendarLink, groupLink } from "../core/links.js";
import { may, mayEdit } from "../core/session.js";
import { MISFIRE_WORDS, OVERLAP_WORDS } from "../core/words.js";
import { askToBackfill } from "../flows/BackfillFields.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { askToDelete } from "../ui/deletion.js";
import { Time } from "../ui/Time.js";
import { pauseButton, pauseFacts } from "./pause.js";
import { RunBars } from "./RunBars.js";

export const RECENT_RUNS = 16;

/** @typedef {"jobs" | "flows"} Collection */

/**
 * The state that keeps a job or flow from firing, if any.
 * @param {Scheduled} item
 */
export function standingBadge({ problem, enabled, finished }) {
  const state = problem ? "flagged" : !enabled ? "paused" : finished ? "finished" : null;
  return state && html`<${Badge} state=${state} />`;
}

/**
 * The buttons at the head of a job's or flow's page.
 * @param {Collection} collection
 * @param {Scheduled} item
 * @param {() => void} onTrigger
 */
export function scheduledActions(collection, item, onTrigger) {
  const path = `/${collection}/${item.id}`;
  const remove = () =>
    askToDelete(
      item.name,
      t("Runs that have not started are cancelled. History is kept. This cannot be undone."),
      path,
      `#/${collection}`,
    );
  return html`
    ${
      may("editor", item.group) &&
      html`
      <${Button} compact icon="trash" label=${t("Delete")} onClick=${remove} />
      ${mayEdit(item) && html`<${Button} compact icon="copy" label=${t("Duplicate")} href="#/${collection}/new?copy=${item.id}" /><${Button} icon="edit" label=${t("Edit")} href="#${path}/edit" />`}`
    }
    ${
      may("operator", item.group) &&
      html`
      <${Button} icon="calendar" label=${t("Backfill")} onClick=${() => askToBackfill(path, item.name)} />
      ${pauseButton(collection, item)}
      <${Button} kind="primary" icon="bolt" label=${t("Trigger")} onClick=${onTrigger} />`
    }`;
}

/**
 * @param {Scheduled} item
 * @returns {[string, Content][]}
 */
export const scheduledFacts = (item) => [
  [t("Group"), groupLink(item.group)],
  [t("Schedule"), item.scheduleDescription ?? t("On demand")],
  [t("Next fire"), item.nextFireAt && html`<${Time} at=${item.nextFireAt} zone=${item.schedule?.zone} />`],
  ...pauseFacts(item),
  [
    t("Last result"),
    item.lastResult && html`<a href="#/runs/${item.lastResult.runId}"><${Badge} state=${item.lastResult.state} /></a>`,
  ],
  [t("Calendar"), item.schedule?.calendar && calendarLink(item.schedule.calendar)],
  [t("Parameter"), item.param && html`<code>${item.param}</code>`],
  [t("If the last fire is still going"), OVERLAP_WORDS[item.overlap ?? ""]],
  [t("After an outage"), item.schedule && MISFIRE_WORDS[item.misfire ?? ""]],
  [t("Owner"), item.owner],
];

/**
 * The columns of the lists of jobs and flows.
 * @template {Scheduled} T
 * @param {Collection} collection
 * @param {(item: T) => string} detail
 * @param {(item: T) => void} onTrigger
 * @returns {Column<T>[]}
 */
export const scheduledColumns = (collection, detail, onTrigger) => [
  [
    t("Name"),
    (item) =>
      html`<a class="name" href="#/${collection}/${item.id}">${item.name}</a><span class="sub">${item.group} · ${detail(item)}</span>`,
    "lead",
  ],
  [t("Schedule"), (item) => item.scheduleDescription ?? html`<span class="muted">${t("On demand")}</span>`],
  [t("Recent runs"), (item) => html`<${RunBars} runs=${item.recentRuns} />`, "tight"],
  [
    t("Last result"),
    ({ lastResult: last }) =>
      last
        ? html`<a href="#/runs/${last.runId}"><${Badge} state=${last.state} /></a> <small><${Time} relative at=${last.at} /></small>`
        : html`<span class="muted">–</span>`,
    "tight",
  ],
  [
    t("Next fire"),
    (item) => standingBadge(item) ?? html`<${Time} relative at=${item.nextFireAt} zone=${item.schedule?.zone} />`,
    "tight",
  ],
  [
    "",
    (item) =>
      may("operator", item.group) &&
      html`<${Button} compact icon="bolt" label=${t("Trigger")} onClick=${() => onTrigger(item)} />${pauseButton(collection, item, true)}`,
    "actions",
  ],
];
