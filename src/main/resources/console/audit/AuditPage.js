import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { Card } from "../ui/Card.js";
import { Filter } from "../ui/Filter.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { AuditList } from "./AuditList.js";
import { ACTION_WORDS } from "./actions.js";

/** @param {{query: Query}} props */
export function AuditPage({ query }) {
  return html`
    <${Page} title=${t("Audit")} actions=${html`<${LiveToggle} />`}>
      <${Card} flush>
        <div class="toolbar">
          <${Filter} name="q" label=${t("Search by name or by who")} />
          <${Filter} name="action" label=${t("Any action")} options=${ACTION_WORDS} />
          <${Filter} name="group" label=${t("All groups")} options=${useNames("/groups")} />
          <${Filter} name="from" instant label=${t("From")} />
          <${Filter} name="to" instant label=${t("To")} />
        </div>
        <${AuditList} query=${query} />
      <//>
    <//>`;
}
