import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { may } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { Tabs } from "../ui/Tabs.js";
import { FlowList } from "./FlowList.js";
import { FlowRunList } from "./FlowRunList.js";

/** @param {{query: Query}} props */
export function FlowsPage({ query }) {
  const create =
    may("editor") && html`<${Button} kind="primary" icon="plus" label=${t("New flow")} href="#/flows/new" />`;
  return html`
    <${Page} title=${t("Flows")} actions=${html`<${LiveToggle} />${create}`}>
      <${Tabs} tabs=${{ flows: t("Flows"), runs: t("Flow runs") }} />
      <${query.tab === "runs" ? FlowRunList : FlowList} query=${query} />
    <//>`;
}
