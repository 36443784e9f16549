import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf, withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Empty } from "../ui/Empty.js";
import { Page } from "../ui/Page.js";
import { dataTable, pagedList } from "../ui/table.js";
import { editResource } from "./dialogs.js";

/** @param {{query: Query}} props */
export function ResourcesPage({ query: { cursor } }) {
  /** @type {Resource<Listing<SharedResource>>} */
  const resources = useResource(withQuery("/resources", { cursor }));
  const create =
    may("editor") &&
    html`<${Button} kind="primary" icon="plus" label=${t("New resource")} onClick=${() => editResource()} />`;
  const empty = html`<${Empty} icon="lock" title=${t("No resources yet")} hint=${t("A resource limits how many runs go on at once, across jobs and groups.")}>${create}<//>`;
  return html`
    <${Page} title=${t("Resources")} actions=${create}>
      <${Card} flush>
        ${pagedList(resources, empty, (items) =>
          dataTable(items, (resource) => resource.name, [
            [
              t("Name"),
              ({ name, description }) =>
                html`<a class="name" href=${pathOf`#/resources/${name}`}>${name}</a><span class="sub">${description}</span>`,
              "lead",
            ],
            [t("Runs at once"), ({ limit }) => formatCount(limit), "number"],
            [t("Holding it"), ({ held }) => formatCount(held), "number"],
            [t("In line"), ({ waiting }) => formatCount(waiting), "number"],
          ]),
        )}
      <//>
    <//>`;
}
