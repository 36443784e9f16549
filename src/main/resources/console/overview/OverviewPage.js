import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { readAll, useLoader, useResource } from "../core/resource.js";
import { changeQuery, withQuery } from "../core/router.js";
import { Card } from "../ui/Card.js";
import { Filter } from "../ui/Filter.js";
import { LiveToggle } from "../ui/LiveToggle.js";
import { whenLoaded } from "../ui/loaded.js";
import { Page } from "../ui/Page.js";
import { Segments } from "../ui/Segments.js";
import { AttentionList } from "./AttentionList.js";
import { AttentionTiles } from "./AttentionTiles.js";
import { latenessChart, loadChart, outcomesChart, useHours } from "./charts.js";
import { FirstSteps } from "./FirstSteps.js";
import { Nodes } from "./Nodes.js";

/** @param {{query: Query}} props */
export function OverviewPage({ query: { group, hours = "24" } }) {
  /** @type {Resource<Attention>} */
  const attention = useResource(withQuery("/overview/attention", { group }), 5000);
  /** @type {Resource<Load>} */
  const load = useResource(withQuery("/overview/load", { group }), 30_000);
  const totals = useHours("/overview/hours", Number(hours), group);
  /** @type {Resource<Group[]>} */
  const { data: groups = [] } = useLoader("groups", (signal) => readAll("/groups", signal), 30_000);
  const inMaintenance = groups.filter(({ name, maintenanceUntil }) => maintenanceUntil && (!group || name === group));
  const actions = html`
    <${LiveToggle} />
    <${Filter} name="group" label=${t("All groups")} options=${groups.map(({ name }) => name)} />
    <${Segments} label=${t("Period")} options=${{ 24: t("24 hours"), 168: t("7 days") }} value=${hours} onChange=${(/** @type {string} */ next) => changeQuery({ hours: next })} />`;
  return html`
    <${Page} title=${t("Overview")} actions=${actions}>
      <${FirstSteps} />
      ${whenLoaded(attention, (data) => html`<${AttentionTiles} attention=${data} group=${group} />`)}
      ${attention.data && !attention.stale && html`<${AttentionList} attention=${attention.data} inMaintenance=${inMaintenance} group=${group} fresh=${!attention.error} />`}
      <div class="columns">
        <${Card} title=${t("Outcomes by the hour")}>${whenLoaded(totals, outcomesChart)}<//>
        <${Card} title=${t("Fires in the coming hour")} actions=${load.data?.estimated && html`<small>${t("Estimated from a sample")}</small>`}>${whenLoaded(load, loadChart)}<//>
      </div>
      <div class="columns">
        <${Card} title=${t("Lateness of starts")}>${whenLoaded(totals, latenessChart)}<//>
        <${Nodes} />
      </div>
    <//>`;
}
