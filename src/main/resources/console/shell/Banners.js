import { api, silentSince } from "../core/api.js";
import { formatInstant, formatMillis } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { isAdministrator } from "../core/session.js";
import { askToHold } from "../overview/Nodes.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Notice } from "../ui/Notice.js";

const askToBelieveClock = () =>
  showDialog({
    title: t("Is the database's clock right?"),
    text: t("Everything up to its time becomes due at once, and follows each job's misfire policy."),
    action: t("Use its time"),
    danger: true,
    submit: () => api.post("/cluster/confirm-clock"),
  });

/** What concerns the whole installation, above every page. */
export function Banners() {
  /** @type {Resource<Cluster>} */
  const cluster = useResource("/cluster", 10_000);
  const silent = silentSince.use();
  const { held, restored, clockAheadMs } = cluster.data ?? {};
  /** @type {(label: string, onClick: () => void) => Content} */
  const remedy = (label, onClick) => isAdministrator() && html`<${Button} label=${label} onClick=${onClick} />`;
  const hold = restored
    ? t(
        "The database was restored, so all firing is on hold. What ran after the backup may run again once it is released.",
      )
    : t("All firing is on hold. Nothing starts until it is released.");
  return html`
    ${silent && html`<div class="pinned"><${Notice} tone="bad">${t("The scheduler has not answered since {time}. What is shown may be out of date.", { time: formatInstant(silent) })}<//></div>`}
    ${held && html`<${Notice} action=${remedy(t("Release"), () => askToHold(false))}>${hold}<//>`}
    ${clockAheadMs ? html`<${Notice} action=${remedy(t("Use its time"), askToBelieveClock)}>${t("The database's clock has jumped ahead by {time}. Jobs go on firing by the time before the jump.", { time: formatMillis(clockAheadMs) })}<//>` : null}`;
}
