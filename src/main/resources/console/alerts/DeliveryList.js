import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames, useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { stateOptions } from "../core/states.js";
import { Badge } from "../ui/Badge.js";
import { Empty } from "../ui/Empty.js";
import { Filter } from "../ui/Filter.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";

/** @param {{query: Query}} props */
export function DeliveryList({ query: { channel, state, cursor } }) {
  /** @type {Resource<Listing<AlertDelivery>>} */
  const messages = useResource(withQuery("/alert-deliveries", { channel, state, cursor, limit: 50 }));
  const empty = html`<${Empty} icon="bell" title=${t("No messages")} hint=${t("What is sent to channels appears here, with any error.")} />`;
  return html`
    <div class="toolbar">
      <${Filter} name="channel" label=${t("All channels")} options=${useNames("/alert-channels")} />
      <${Filter} name="state" label=${t("Any state")} options=${stateOptions(["pending", "sent", "failed"])} />
    </div>
    ${pagedList(messages, empty, (items) =>
      dataTable(items, (message) => message.id, [
        [
          t("Message"),
          (message) => html`<span class="name">${message.title}</span><span class="sub">${message.error}</span>`,
          "lead",
        ],
        [t("Channel"), (message) => html`${message.channel}<span class="sub">${message.recipient}</span>`],
        [t("State"), (message) => html`<${Badge} state=${message.state} />`],
        [t("Attempts"), (message) => message.attempts, "number"],
        [t("Time"), (message) => html`<${Time} at=${message.createdAt} />`],
      ]),
    )}`;
}
