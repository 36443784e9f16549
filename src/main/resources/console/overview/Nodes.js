import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { isAdministrator } from "../core/session.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { whenLoaded } from "../ui/loaded.js";
import { Notice } from "../ui/Notice.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";

/** @param {boolean} hold */
export function askToHold(hold) {
  showDialog({
    title: hold ? t("Hold all firing?") : t("Release the hold?"),
    text: hold
      ? t("No run starts on any node until you release the hold. Running runs finish.")
      : t("What was missed follows each job's misfire policy."),
    action: hold ? t("Hold firing") : t("Release"),
    danger: hold,
    submit: () => api.post(hold ? "/cluster/hold" : "/cluster/release"),
  });
}

export function Nodes() {
  /** @type {Resource<Cluster>} */
  const cluster = useResource("/cluster", 5000);
  const actions =
    cluster.data &&
    html`
    <small>${t("Default zone: {zone}", { zone: cluster.data.zone })}</small>
    ${isAdministrator() && !cluster.data.held && html`<${Button} icon="pause" label=${t("Hold firing")} onClick=${() => askToHold(true)} />`}`;
  return html`
    <${Card} flush title=${t("Nodes")} actions=${actions}>
      ${whenLoaded(
        cluster,
        ({ nodes, unownedSlices }) => html`
        ${unownedSlices > 0 && html`<${Notice}>${t("Slices of jobs that no node has taken over yet: {count}", { count: unownedSlices })}<//>`}
        ${dataTable(nodes, (node) => node.id, [
          [
            t("Node"),
            (node) => html`<span class="name clip">${node.name}</span><span class="sub">${node.url}</span>`,
            "lead",
          ],
          [t("State"), (node) => html`<${Badge} state=${node.alive ? "online" : "offline"} />`],
          [t("Since"), (node) => html`<${Time} relative at=${node.startedAt} />`],
          [t("Slices"), (node) => node.slices.length, "number"],
        ])}`,
      )}
    <//>`;
}
