import { messageOf } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink, jobHref } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { may } from "../core/session.js";
import { isLive, lookOf } from "../core/states.js";
import { TRIGGER_WORDS } from "../core/words.js";
import { useEffect, useState } from "../lib/hooks.js";
import { LogViewer } from "../log/LogViewer.js";
import { useShownRun } from "../log/shownRun.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Facts } from "../ui/Facts.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { Attempts, runFacts } from "./Attempts.js";
import { askToKill, askToRerunFire } from "./actions.js";
import { Milestones } from "./Milestones.js";

/** @param {{id: string, query: Query}} props */
export function FirePage({ id, query }) {
  const [ended, setEnded] = useState(false);
  /** @type {Resource<Fire>} */
  const resource = useResource(pathOf`/fires/${id}`, ended ? 15_000 : 1000);
  useEffect(() => setEnded(!isLive(resource.data?.state ?? "running")), [resource.data?.state]);
  // A flow's fire has nothing to show or to do that its flow run does not have.
  const startedFlow = resource.data?.jobKind === "flow" && resource.data.startedAt && resource.data.id;
  useEffect(() => {
    if (startedFlow) location.replace(`#/flow-runs/${startedFlow}`);
  }, [startedFlow]);
  const shownRun = useShownRun(query.run);
  return whenLoaded(resource, (fire) => {
    const { detail, runs } = fire;
    const run = shownRun(fire);

    const isFlow = fire.jobKind === "flow";
    const showsMessage = (isFlow || fire.state !== "running") && (fire.state !== "succeeded" || runs.length === 1);
    const flowRunId = detail.flowRunId ?? (isFlow ? fire.id : null);
    const flowRun =
      flowRunId && html`<${Button} icon="flow" label=${t("See the flow run")} href="#/flow-runs/${flowRunId}" />`;
    const actions = html`${flowRun}${may("operator", fire.group) && !isFlow && fireButtons(fire)}`;
    /** @type {[string, Content][]} */
    const facts = [
      [t("Group"), groupLink(fire.group)],
      [t("Triggered by"), [TRIGGER_WORDS[fire.trigger], detail.by].filter(Boolean).join(" · ")],
      [t("Follows"), detail.sourceFireId && fireLink(detail.sourceFireId)],
      [t("Run again as"), fire.repeatedBy.length > 0 && fire.repeatedBy.map((id) => html`<div>${fireLink(id)}</div>`)],
      [t("Task"), detail.task],
      [t("Step"), detail.step],
      [t("Trace"), detail.traceparent && html`<code>${detail.traceparent.split("-")[1]}</code>`],
      [t("Business date"), detail.businessDate],
      [t("Parameter"), detail.param && html`<${Parameter} fire=${fire} run=${run} />`],
      [t("Flow parameter"), detail.flowParam && html`<code>${detail.flowParam}</code>`],
      ...(runs.length === 1 ? runFacts(run) : []),
    ];
    return html`
      <${Page} title=${t("Fire #{id}", { id: String(fire.id) })} parent=${[fire.jobName, jobHref(fire)]} badge=${html`<${Badge} state=${fire.state} />`} actions=${actions}>
        ${fire.message && showsMessage && html`<${Notice} tone=${lookOf(fire.state).tone} action=${run.waitsForFireId && fireLink(run.waitsForFireId)}>${messageOf(fire)}<//>`}
        <${Card}><${Milestones} timed=${fire} /><${Facts} items=${facts} /><//>
        ${runs.length > 1 && html`<${Attempts} fire=${fire} chosen=${run} />`}
        ${!isFlow && html`<${LogViewer} key=${run.id} run=${run} />`}
      <//>`;
  });
}

/**
 * Each shard of a step that fans out has a parameter of its own, which the fire's list of runs leaves out.
 * @param {{fire: Fire, run: Run}} props
 */
function Parameter({ fire, run }) {
  const fansOut = Boolean(fire.detail.step) && run.shardTotal > 1;
  /** @type {Resource<Run>} */
  const own = useResource(fansOut ? `/runs/${run.id}` : null, 0);
  return html`<code>${fansOut ? !own.stale && own.data?.detail.param : fire.detail.param}</code>`;
}

/** @param {number} id */
const fireLink = (id) => html`<a href="#/fires/${id}">${t("Fire #{id}", { id: String(id) })}</a>`;

/** @param {Fire} fire */
function fireButtons(fire) {
  return isLive(fire.state)
    ? html`<${Button} kind="danger" icon="stop" label=${t("Kill")} onClick=${() => askToKill(`/fires/${fire.id}`, fire.jobName, fire.state)} />`
    : html`<${Button} icon="again" label=${t("Run again")} onClick=${() => askToRerunFire(fire)} />`;
}
