import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { isAdministrator } from "../core/session.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { askToDelete } from "../ui/deletion.js";
import { Empty } from "../ui/Empty.js";
import { Field } from "../ui/Field.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";
import { CHANNEL_TYPES, editChannel } from "./channelDialog.js";

/** @param {AlertChannel} channel */
function channelActions(channel) {
  const path = pathOf`/alert-channels/${channel.name}`;
  const test = () =>
    showDialog({
      title: t("Send a test to {name}", { name: channel.name }),
      text: t("It goes out at once. An answer may take 15 seconds."),
      action: t("Send"),
      initial: /** @type {{to?: string[]}} */ ({ to: channel.to }),
      body: (form) =>
        channel.type === "email" &&
        html`<${Field} form=${form} name="to" type="list" label=${t("E-mail addresses")} />`,
      async submit(order) {
        /** @type {{delivered: boolean, error: string}} */
        const { delivered, error } = await api.post(`${path}/test`, order);
        if (!delivered) throw new Error(error);
        return t("Sent");
      },
    });
  return html`
    <${Button} label=${t("Send a test")} onClick=${test} />
    <${Button} compact icon="edit" label=${t("Edit")} onClick=${() => editChannel(channel)} />
    <${Button} compact icon="trash" label=${t("Delete")} onClick=${() => askToDelete(channel.name, t("A channel that a group or job names cannot be deleted."), path)} />`;
}

export function ChannelList() {
  /** @type {Resource<Listing<AlertChannel>>} */
  const channels = useResource("/alert-channels", 5000);
  const empty = html`<${Empty} icon="bell" title=${t("No channels yet")} hint=${t("Add e-mail, a webhook or a chat service, then name it in a group's or job's alerts.")} />`;
  return pagedList(channels, empty, (items) =>
    dataTable(items, (channel) => channel.name, [
      [
        t("Name"),
        (channel) =>
          html`<span class="name">${channel.name}</span><span class="sub">${CHANNEL_TYPES[channel.type]}</span>`,
        "lead",
      ],
      [
        t("Address"),
        (channel) => html`${channel.origin ?? channel.host}<span class="sub">${channel.to?.join(", ")}</span>`,
      ],
      [
        t("Last sent"),
        (channel) =>
          channel.failing
            ? html`<${Badge} state="failed" /><span class="sub">${channel.lastFailure}</span>`
            : html`<${Time} relative at=${channel.lastSentAt} />`,
      ],
      ["", (channel) => isAdministrator() && channelActions(channel), "actions"],
    ]),
  );
}
