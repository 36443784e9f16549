import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { Card } from "../ui/Card.js";
import { Filter } from "../ui/Filter.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { Page } from "../ui/Page.js";
import { AuditList } from "./AuditList.js";

/** @param {{query: Query}} props */
export function AuditPage({ query }) {
  return html`
    <${Page} title=${t("Audit")} actions=${html`<${LiveToggle} />`}>
      <${Card} flush>
        <div class="toolbar">
          <${Filter} name="who" label=${t("Who")} />
          <${Filter} name="action" label=${t("Action")} />
          <${Filter} name="object" label=${t("Object, such as job/12")} />
          <${Filter} name="group" label=${t("All groups")} options=${useNames("/groups")} />
        </div>
        <${AuditList} query=${query} />
      <//>
    <//>`;
}
