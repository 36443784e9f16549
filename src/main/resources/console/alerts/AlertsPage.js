import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { isAdministrator } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { Tabs } from "../ui/Tabs.js";
import { AlertList } from "./AlertList.js";
import { ChannelList } from "./ChannelList.js";
import { editChannel } from "./channelDialog.js";
import { DeliveryList } from "./DeliveryList.js";

/** @param {{query: Query}} props */
export function AlertsPage({ query }) {
  const panel = query.tab === "channels" ? ChannelList : query.tab === "messages" ? DeliveryList : AlertList;
  const create =
    isAdministrator() && html`<${Button} icon="plus" label=${t("New channel")} onClick=${() => editChannel()} />`;
  return html`
    <${Page} title=${t("Alerts")} actions=${html`<${LiveToggle} />${create}`}>
      ${isAdministrator() && html`<${Tabs} tabs=${{ alerts: t("Alerts"), channels: t("Channels"), messages: t("Messages") }} />`}
      <${Card} flush><${panel} query=${query} /><//>
    <//>`;
}
