import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { askToDelete } from "../ui/deletion.js";
import { Empty } from "../ui/Empty.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";
import { rightsChips } from "./RightsFields.js";

/** @param {ApiToken} token */
function expiry({ expiresAt }) {
  if (!expiresAt) return t("Never");
  return html`${Date.parse(expiresAt) <= Date.now() && html`<${Badge} state="expired" /> `}<${Time} relative at=${expiresAt} />`;
}

/** @param {{cursor?: string}} props */
export function TokenList({ cursor }) {
  /** @type {Resource<Listing<ApiToken>>} */
  const tokens = useResource(withQuery("/tokens", { cursor }), 10_000);
  const empty = html`<${Empty} icon="key" title=${t("No API tokens yet")} hint=${t("Give each script or pipeline its own token, with only the rights it needs.")} />`;
  return pagedList(tokens, empty, (items) =>
    dataTable(items, (token) => token.id, [
      [
        t("Name"),
        (token) => html`<span class="name">${token.name}</span><span class="sub">${token.owner}</span>`,
        "lead",
      ],
      [t("Rights"), rightsChips],
      [t("Last used"), (token) => html`<${Time} relative at=${token.lastUsedAt} />`],
      [t("Expires"), expiry],
      [
        "",
        (token) =>
          html`<${Button} compact icon="trash" label=${t("Delete")} onClick=${() => askToDelete(token.name, t("Whatever uses it is refused from now on."), `/tokens/${token.id}`)} />`,
        "actions",
      ],
    ]),
  );
}
