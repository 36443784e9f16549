import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { RunList } from "./RunList.js";

/** @param {{query: Query}} props */
export function RunsPage({ query }) {
  return html`<${Page} title=${t("Runs")} actions=${html`<${LiveToggle} />`}><${RunList} query=${query} /><//>`;
}
