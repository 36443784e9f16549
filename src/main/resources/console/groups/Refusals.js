import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { isAdministrator } from "../core/session.js";
import { Card } from "../ui/Card.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";

/**
 * Executors that were turned away, which is the usual reason for a group to have none.
 * @param {{group?: string}} props
 */
export function Refusals({ group }) {
  /** @type {Resource<Listing<RefusedRegistration>>} */
  const { data } = useResource(isAdministrator() ? "/refused-registrations" : null, 5000);
  const items = data?.items.filter((item) => !group || item.group === group) ?? [];
  return (
    items.length > 0 &&
    html`
    <${Card} flush title=${t("Executors turned away in the last day")}>
      ${dataTable(items, (item) => `${item.group} ${item.address} ${item.caller}`, [
        [
          t("Executor"),
          (item) => html`<span class="name">${item.address}</span><span class="sub">${item.group}</span>`,
          "lead",
        ],
        [t("Called from"), (item) => item.caller],
        [t("Reason"), (item) => item.reason],
        [t("Last seen"), (item) => html`<${Time} relative at=${item.lastAt} />`],
      ])}
    <//>`
  );
}
