import { AlertRulesCard } from "../alerts/rules.js";
import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { isAdministrator } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { askToDelete } from "../ui/deletion.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Page } from "../ui/Page.js";
import { ConnectSnippet } from "./ConnectSnippet.js";
import { askToRotate, editGroup } from "./dialogs.js";
import { Executors } from "./Executors.js";
import { MaintenanceCard, MaintenanceNotice } from "./maintenance.js";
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
        <${Button} icon="key" label=${t("Rotate token")} onClick=${() => askToRotate(group)} />
        <${Button} icon="edit" label=${t("Edit")} onClick=${() => editGroup(group)} />`
      }
      <${Button} icon="list" label=${t("Jobs")} href=${withQuery("#/jobs", { group: name })} />`;
    const endGrace =
      isAdministrator() &&
      html`<${Button} label=${t("End it now")} onClick=${() => askToDelete(t("the previous token"), t("Executors that still use it are turned away."), `${path}/previous-token`)} />`;
    return html`
      <${Page} title=${name} parent=${[t("Groups"), "#/groups"]} lead=${group.title} actions=${actions}>
        ${until && Date.parse(until) > Date.now() && html`<${Notice} action=${endGrace}>${t("The previous token works until {time}.", { time: formatInstant(until) })}<//>`}
        <${MaintenanceNotice} group=${group} />
        <${Executors} group=${group} />
        <${MaintenanceCard} group=${group} />
        <${AlertRulesCard} rules=${group.alerts} />
        <${Refusals} group=${name} />
        <${Card} title=${t("Connect an executor")}><${ConnectSnippet} group=${name} /><//>
      <//>`;
  });
}
