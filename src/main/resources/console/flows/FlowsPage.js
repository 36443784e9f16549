import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { may } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { Tabs } from "../ui/Tabs.js";
import { EventList } from "./EventList.js";
import { FlowList } from "./FlowList.js";
import { FlowRunList } from "./FlowRunList.js";

/** @type {Record<string, typeof FlowList>} */
const LISTS = { runs: FlowRunList, events: EventList };

/** @param {{query: Query}} props */
export function FlowsPage({ query }) {
  const create =
    may("editor") && html`<${Button} kind="primary" icon="plus" label=${t("New flow")} href="#/flows/new" />`;
  return html`
    <${Page} title=${t("Flows")} actions=${html`<${LiveToggle} />${create}`}>
      <${Tabs} tabs=${{ flows: t("Flows"), runs: t("Flow runs"), events: t("Events") }} />
      <${LISTS[query.tab ?? ""] ?? FlowList} query=${query} />
    <//>`;
}
