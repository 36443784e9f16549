import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { may } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { showFailure } from "../ui/Toasts.js";
import { pauseFields } from "./pause.js";

/** @param {{selection: ReturnType<typeof import("./selection.js").useSelection>, filter: Query, hasMore: boolean}} props */
export function BulkBar({ selection, filter, hasMore }) {
  const { everything, leftOut } = selection;
  const enabled = filter.enabled ? filter.enabled.toLowerCase() === "true" : undefined;
  /**
   * The dialog holds on to the ids that it counts, so the action reaches exactly those, whatever matches by then.
   * @type {(action: string, label: string, text?: string) => Promise<void>}
   */
  const ask = async (action, label, text) => {
    const target = everything ? { filter: { ...filter, enabled } } : { ids: selection.ids };
    /** @type {{ids: number[]}} */
    const matched = await api.post("/jobs/bulk", { action, ...target, dryRun: true });
    const ids = matched.ids.filter((id) => !leftOut.includes(id));
    showDialog({
      title: t("{action}: {count} selected", { action: label, count: ids.length }),
      text,
      action: label,
      danger: action === "delete",
      body: action === "pause" ? pauseFields : undefined,
      async submit(/** @type {object} */ order) {
        /** @type {{changed: number}} */
        const { changed } = await api.post("/jobs/bulk", { ...order, action, ids });
        selection.clear();
        return t("Jobs changed: {count}", { count: changed });
      },
    });
  };
  const matching = leftOut.length
    ? t("Every job that matches the filters, less {count}", { count: leftOut.length })
    : t("Every job that matches the filters");
  /** @type {(action: string, icon: string, label: string, text: string) => Markup} */
  const button = (action, icon, label, text) =>
    html`<${Button} icon=${icon} label=${label} onClick=${() => ask(action, label, text).catch(showFailure)} />`;
  return html`
    <div class="toolbar selection">
      <strong>${everything ? matching : t("{count} selected", { count: selection.ids.length })}</strong>
      ${hasMore && html`<${Button} kind="plain" label=${everything ? t("Only the ticked rows") : t("Select all that match")} onClick=${everything ? selection.narrow : selection.widen} />`}
      <span class="grow"></span>
      ${button("pause", "pause", t("Pause"), t("Their schedules stop. Running runs, retries and triggers go on."))}
      ${button("resume", "play", t("Resume"), t("Their schedules fire again from now on."))}
      ${button("trigger", "bolt", t("Trigger"), t("Each fires once, now, with its own parameter."))}
      ${may("editor") && button("delete", "trash", t("Delete"), t("Runs that have not started are cancelled. History is kept. This cannot be undone."))}
    </div>`;
}
