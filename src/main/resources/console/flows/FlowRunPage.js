import { formatElapsed, messageOf, withShownTimes } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { changeQuery, pathOf, withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { lookOf } from "../core/states.js";
import { TRIGGER_WORDS } from "../core/words.js";
import { useState } from "../lib/hooks.js";
import { Milestones } from "../runs/Milestones.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Facts } from "../ui/Facts.js";
import { whenLoaded } from "../ui/loaded.js";

import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";
import { flowRunButtons, stepButtons } from "./controls.js";
import { Graph } from "./Graph.js";
import { workOf } from "./steps.js";
import { Outlook, stepBar } from "./Timeline.js";

const ROWS_AT_ONCE = 200;

/** @param {FlowRunStep} step */
function workLink(step) {
  const href = step.jobId ? `#/jobs/${step.jobId}` : step.flowId && `#/flows/${step.flowId}`;
  const { label } = workOf(step);
  return href ? html`<a class="muted" href=${href}>${label}</a>` : label;
}

/** @param {{id: string, query: Query}} props */
export function FlowRunPage({ id, query }) {
  /** @type {Resource<FlowRun>} */
  const resource = useResource(pathOf`/flow-runs/${id}`, 1500);
  const [rows, setRows] = useState(ROWS_AT_ONCE);
  return whenLoaded(resource, (run) => {
    const operator = may("operator", run.group);
    const chosen =
      run.steps.find(({ name }) => name === query.step) ??
      run.steps.find(({ state }) => state === "failed" || state === "awaiting_approval") ??
      run.steps.find(({ waitingFor }) => waitingFor);
    /** @type {[string, Content][]} */
    const facts = [
      [t("Business date"), run.businessDate],
      [t("Step of"), run.parentRunId && html`<a href="#/flow-runs/${run.parentRunId}">#${run.parentRunId}</a>`],
      [t("Deadline"), run.deadlineAt && html`<${Time} at=${run.deadlineAt} />`],
      [t("Group"), groupLink(run.group)],
      [t("Triggered by"), [TRIGGER_WORDS[run.trigger], run.by].filter(Boolean).join(" · ")],
      [t("Flow parameter"), run.flowParam && html`<code>${run.flowParam}</code>`],
    ];
    const fireLink = (/** @type {FlowRunStep} */ { fireIds, flowRunId }) =>
      flowRunId
        ? html`<${Button} kind="plain" label=${t("See the run")} href="#/flow-runs/${flowRunId}" />`
        : fireIds.length > 0 &&
          html`<${Button} kind="plain" label=${t("Shards and log")} href="#/fires/${fireIds.at(-1)}" />`;
    const bar =
      chosen && html`<strong>${chosen.name}</strong>${fireLink(chosen)}${operator && stepButtons(run, chosen)}`;
    return html`
      <${Page} title="${run.flow} · ${run.businessDate}" parent=${[run.flow, `#/flows/${run.flowId}`]} badge=${html`<${Badge} state=${run.state} />`} actions=${operator && flowRunButtons(run)}>
        ${run.message && html`<${Notice} tone=${lookOf(run.state).tone}>${messageOf(run)}${run.holding && `\n${t("Later runs wait until the failed one is resumed to success or cancelled.")}`}<//>`}
        <${Outlook} run=${run} />
        <${Card} flush title=${t("Steps")} actions=${bar || html`<small>${t("Choose a step to act on it.")}</small>`}>
          <${Graph} steps=${run.steps} chosen=${chosen?.name} onPick=${(/** @type {string} */ step) => changeQuery({ step })} />
        <//>
        <${Card} flush>
          ${dataTable(run.steps.slice(0, rows), (step) => step.name, [
            [
              t("Step"),
              (step) =>
                html`<a class="name" href=${withQuery(`#/flow-runs/${run.id}`, { step: step.name })} aria-current=${step === chosen ? "true" : undefined} onClick=${() => scrollTo(0, 0)}>${step.name}</a><span class="sub">${workLink(step)}</span>`,
              "lead",
            ],

            [
              t("State"),
              (step) =>
                html`<${Badge} state=${step.state} />${step.skip && step.state !== "skipped" && html`<span class="sub">${t("Will be skipped")}</span>`}`,
              "tight",
            ],
            [t("Timeline"), (step) => stepBar(step, run), "timeline"],
            [t("Took"), formatElapsed, "number"],
            [
              t("Message"),
              (step) =>
                html`<span class=${step === chosen ? "" : "clip"}>${step.waitingFor ? withShownTimes(step.waitingFor) : step.message}</span><span class="sub">${step.note}</span>`,
              "message",
            ],
            ["", fireLink, "actions"],
          ])}
          ${run.steps.length > rows && html`<div class="pager"><${Button} label=${t("Show more")} onClick=${() => setRows(rows * 2)} /></div>`}
        <//>
        <${Card}><${Milestones} timed=${run} /><${Facts} items=${facts} /><//>
      <//>`;
  });
}
