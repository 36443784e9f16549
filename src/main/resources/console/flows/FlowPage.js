import { audienceOf } from "../alerts/rules.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { navigate, pathOf, withQuery } from "../core/router.js";
import { MaintenanceNotice } from "../groups/maintenance.js";
import { Declared } from "../jobs/Declared.js";
import { scheduledActions, scheduledFacts, standingBadge } from "../jobs/scheduled.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Facts } from "../ui/Facts.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { askToStartFlow } from "./controls.js";
import { FlowRunList } from "./FlowRunList.js";
import { Graph } from "./Graph.js";
import { dateRule } from "./steps.js";

/** @param {{id: string, query: Query}} props */
export function FlowPage({ id, query }) {
  /** @type {Resource<Flow>} */
  const resource = useResource(pathOf`/flows/${id}`);
  const lastId = resource.data?.lastRun?.id;
  /** @type {Resource<FlowRun>} */
  const { data: last } = useResource(lastId ? `/flow-runs/${lastId}` : null);
  /** @type {Resource<Group>} */
  const { data: group } = useResource(resource.data ? pathOf`/groups/${resource.data.group}` : null, 10_000);
  return whenLoaded(resource, (flow) => {
    const states = new Map(last?.steps.map(({ name, state, waitingFor }) => [name, { state, waitingFor }]));
    const steps = (flow.steps ?? []).map((step) => ({ ...step, ...states.get(step.name ?? "") }));
    const toLast = last && html`<${Button} label=${t("See the run")} href="#/flow-runs/${last.id}" />`;
    const latest =
      last && html`<small>${t("Last run")} ${last.businessDate}</small><${Badge} state=${last.state} />${toLast}`;
    const open = last && ((/** @type {string} */ step) => navigate(withQuery(`#/flow-runs/${last.id}`, { step })));
    return html`
      <${Page} title=${flow.name} parent=${[t("Flows"), "#/flows"]} badge=${standingBadge(flow)} lead=${flow.description} actions=${scheduledActions("flows", flow, () => askToStartFlow(flow))}>
        ${flow.problem && html`<${Notice} tone="bad">${flow.problem}<//>`}
        <${MaintenanceNotice} group=${group} />
        <${Declared} source=${flow.source} />
        ${last?.holding && html`<${Notice}>${t("Later runs wait until the failed one is resumed to success or cancelled.")}<//>`}
        <${Card}><${Facts} items=${[...scheduledFacts(flow), [t("Business date"), dateRule(flow)], [t("Timeout"), flow.timeout], [t("Strict order"), flow.ordered && t("Yes")], [t("Alerts go to"), group && audienceOf({ ...group.alerts, ...flow.alerts })]]} /><//>
        <${Card} flush title=${t("Steps")} actions=${latest}><${Graph} steps=${steps} onPick=${open} /><//>
        <${FlowRunList} query=${{ ...query, flow: id }} />
      <//>`;
  });
}
