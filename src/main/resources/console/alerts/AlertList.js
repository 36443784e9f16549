import { api } from "../core/api.js";
import { formatCount, withShownTimes } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { jobHref } from "../core/links.js";
import { useNames, useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { isAdministrator, may } from "../core/session.js";
import { stateOptions } from "../core/states.js";
import { ALERT_WORDS, INSTALLATION_ALERT_WORDS } from "../core/words.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Empty } from "../ui/Empty.js";
import { Filter } from "../ui/Filter.js";
import { Time } from "../ui/Time.js";
import { announce } from "../ui/Toasts.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";

const RESOLVABLE = ["failure", "misfire", "deadline", "at_risk", "clock", "restore"];

/** @type {Record<string, string>} */
const KINDS = { ...ALERT_WORDS, ...INSTALLATION_ALERT_WORDS };

/** @param {Alert} alert */
function subject({ job, jobId, flow, group }) {
  if (!group) return html`<a class="name" href="#/">${t("The scheduler")}</a>`;
  const href = jobId ? jobHref({ jobId, jobKind: flow ? "flow" : "job" }) : pathOf`#/groups/${group}`;
  return html`<a class="name" href=${href}>${job ?? group}</a><span class="sub">${job ? group : t("Whole group")}</span>`;
}

/** @param {Alert} alert */
function reasonOf({ kind, reason }) {
  const shown = kind === "failure" ? reason : withShownTimes(reason);
  return html`${KINDS[kind]}<span class="sub clamp" title=${shown}>${shown}</span>`;
}

/** @param {Alert} alert */
function alertActions({ id, state, kind, group, runId, flowRunId }) {
  const resolve = () => announce(api.post(`/alerts/${id}/resolve`), t("Resolved"));
  return html`
    ${(flowRunId || runId) && html`<${Button} kind="plain" label=${t("See the run")} href=${flowRunId ? `#/flow-runs/${flowRunId}` : `#/runs/${runId}`} />`}
    ${state === "open" && RESOLVABLE.includes(kind) && (group ? may("operator", group) : isAdministrator()) && html`<${Button} label=${t("Resolve")} onClick=${resolve} />`}`;
}

/** @param {{query: Query}} props */
export function AlertList({ query: { group, state, kind, cursor } }) {
  /** @type {Resource<Listing<Alert>>} */
  const alerts = useResource(withQuery("/alerts", { group, state, kind, cursor, limit: 50 }));
  const empty =
    group || state || kind
      ? nothingMatches()
      : html`<${Empty} icon="bell" title=${t("No alerts")} hint=${t("Failures and missed deadlines appear here. To be told of them, add a channel and name it in a group or job.")} />`;
  return html`
    <div class="toolbar">
      <${Filter} name="group" label=${t("All groups")} options=${useNames("/groups")} />
      <${Filter} name="state" label=${t("Any state")} options=${stateOptions(["open", "resolved"])} />
      <${Filter} name="kind" label=${t("Any kind")} options=${KINDS} />
    </div>
    ${pagedList(alerts, empty, (items) =>
      dataTable(items, (alert) => alert.id, [
        [t("Job or flow"), subject, "lead"],
        [t("State"), (alert) => html`<${Badge} state=${alert.state} />`, "tight"],
        [t("Reason"), reasonOf, "wide"],
        [t("Times|count"), (alert) => formatCount(alert.count), "number"],
        [t("Since"), (alert) => html`<${Time} at=${alert.openedAt} />`],
        ["", alertActions, "actions"],
      ]),
    )}`;
}
