import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { isAdministrator } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Icon } from "../ui/Icon.js";
import { Page } from "../ui/Page.js";
import { dataTable, pagedList } from "../ui/table.js";
import { editGroup } from "./dialogs.js";
import { Refusals } from "./Refusals.js";

/** @param {{query: Query}} props */
export function GroupsPage({ query: { cursor } }) {
  /** @type {Resource<Listing<Group>>} */
  const groups = useResource(withQuery("/groups", { cursor }));
  const create =
    isAdministrator() &&
    html`<${Button} kind="primary" icon="plus" label=${t("New group")} onClick=${() => editGroup()} />`;
  const empty = html`<${Empty} icon="server" title=${t("No groups yet")} hint=${t("A group is the executors of one application. Its jobs run on them.")}>${create}<//>`;
  const executors = (/** @type {Group} */ group) => {
    if (group.maintenanceUntil)
      return html`<span class="badge warn"><${Icon} name="pause" />${t("In maintenance")}</span>`;
    const { length } = group.executors.filter((executor) => !executor.noRunsBecause);
    return length
      ? html`<span class="badge good"><${Icon} name="check" />${t("{count} online", { count: length })}</span>`
      : html`<span class="badge warn"><${Icon} name="warning" />${group.executors.length ? t("None gets runs") : t("No executor")}</span>`;
  };
  return html`
    <${Page} title=${t("Groups")} actions=${create}>
      <${Card} flush>
        ${pagedList(groups, empty, (items) =>
          dataTable(items, (group) => group.name, [
            [
              t("Name"),
              (group) =>
                html`<a class="name" href=${pathOf`#/groups/${group.name}`}>${group.name}</a><span class="sub">${group.title}</span>`,
              "lead",
            ],
            [t("Executors"), executors],
            [t("Registration"), (group) => (group.addresses?.length ? t("Fixed addresses") : t("Automatic"))],
            [
              t("Jobs and flows"),
              (group) => html`<a href=${withQuery("#/jobs", { group: group.name })}>${formatCount(group.jobs)}</a>`,
              "number",
            ],
          ]),
        )}
      <//>
      <${Refusals} />
    <//>`;
}
