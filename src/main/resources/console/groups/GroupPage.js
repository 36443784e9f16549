import { AlertRulesCard } from "../alerts/rules.js";
import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { isAdministrator } from "../core/session.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { askToDelete } from "../ui/deletion.js";
import { Empty } from "../ui/Empty.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";
import { ConnectSnippet } from "./ConnectSnippet.js";
import { askToRotate, editGroup } from "./dialogs.js";
import { Refusals } from "./Refusals.js";

/** @param {{id: string}} props */
export function GroupPage({ id }) {
  const path = pathOf`/groups/${id}`;
  /** @type {Resource<Group>} */
  const resource = useResource(path);
  return whenLoaded(resource, (group) => {
    const { name, previousTokenUntil: until } = group;
    const actions = html`
      ${
        isAdministrator() &&
        html`
        <${Button} compact icon="trash" label=${t("Delete")} onClick=${() => askToDelete(name, t("Its token stops working. A group that has jobs cannot be deleted."), path, "#/groups")} />
        <${Button} icon="key" label=${t("Rotate token")} onClick=${() => askToRotate(name)} />
        <${Button} icon="edit" label=${t("Edit")} onClick=${() => editGroup(group)} />`
      }
      <${Button} icon="list" label=${t("Jobs")} href=${withQuery("#/jobs", { group: name })} />`;
    const endGrace =
      isAdministrator() &&
      html`<${Button} label=${t("End it now")} onClick=${() => askToDelete(t("the previous token"), t("Executors that still use it are turned away."), `${path}/previous-token`)} />`;
    const handlers = (/** @type {Executor} */ executor) =>
      html`<div class="cells">${executor.handlers.map((handler) => html`<a class="chip mono" href=${withQuery("#/jobs", { group: name, handler })}>${handler}</a>`)}</div>`;
    const table = dataTable(group.executors, (executor) => executor.address, [
      [
        t("Address"),
        (executor) =>
          html`<span class="name">${executor.address}</span><span class="sub">${executor.kind === "xxl_job" ? "XXL-JOB" : "Carillon"}</span>`,
        "lead",
      ],
      [
        t("State"),
        ({ problem, status }) =>
          html`<${Badge} state=${problem ? "offline" : status === "draining" ? "stopping" : "online"} /><span class="sub">${problem}</span>`,
      ],
      [t("Handlers"), handlers],
      [t("Scripts"), (executor) => executor.scripts.join(", ") || "–"],
      [t("Last seen"), (executor) => html`<${Time} relative at=${executor.lastBeatAt} />`],
    ]);
    return html`
      <${Page} title=${name} parent=${[t("Groups"), "#/groups"]} lead=${group.title} actions=${actions}>
        ${until && Date.parse(until) > Date.now() && html`<${Notice} action=${endGrace}>${t("The previous token works until {time}.", { time: formatInstant(until) })}<//>`}
        <${Card} flush title=${t("Executors")}>
          ${group.executors.length ? table : html`<${Empty} icon="server" title=${t("No executor")} hint=${t("Start one as shown below. It appears here within seconds.")} />`}
        <//>
        <${AlertRulesCard} rules=${group.alerts} />
        <${Refusals} group=${name} />
        <${Card} title=${t("Connect an executor")}><${ConnectSnippet} group=${name} /><//>
      <//>`;
  });
}
