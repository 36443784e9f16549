import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { may } from "../core/session.js";
import { useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { showFailure } from "../ui/Toasts.js";

/** @param {{ids: number[], filter: Query, hasMore: boolean, onDone: () => void}} props */
export function BulkBar({ ids, filter, hasMore, onDone }) {
  const [everything, setEverything] = useState(false);
  const enabled = filter.enabled ? filter.enabled.toLowerCase() === "true" : undefined;
  const target = everything ? { filter: { ...filter, enabled } } : { ids };
  /** @type {(action: string, label: string, text?: string) => Promise<void>} */
  const ask = async (action, label, text) => {
    /** @type {{matched: number}} */
    const { matched } = await api.post("/jobs/bulk", { action, ...target, dryRun: true });
    showDialog({
      title: t("{action}: {count} selected", { action: label, count: matched }),
      text,
      action: label,
      danger: action === "delete",
      async submit() {
        /** @type {{changed: number}} */
        const { changed } = await api.post("/jobs/bulk", { action, ...target });
        onDone();
        return t("Jobs changed: {count}", { count: changed });
      },
    });
  };
  /** @type {(action: string, icon: string, label: string, text: string) => Markup} */
  const button = (action, icon, label, text) =>
    html`<${Button} icon=${icon} label=${label} onClick=${() => ask(action, label, text).catch(showFailure)} />`;
  return html`
    <div class="toolbar selection">
      <strong>${everything ? t("Every job that matches the filters") : t("{count} selected", { count: ids.length })}</strong>
      ${hasMore && html`<${Button} kind="plain" label=${everything ? t("Only the ticked rows") : t("Select all that match")} onClick=${() => setEverything(!everything)} />`}
      <span class="grow"></span>
      ${button("pause", "pause", t("Pause"), t("Their schedules stop. Running runs, retries and triggers go on."))}
      ${button("resume", "play", t("Resume"), t("Their schedules fire again from now on."))}
      ${button("trigger", "bolt", t("Trigger"), t("Each fires once, now, with its own parameter."))}
      ${may("editor") && button("delete", "trash", t("Delete"), t("Runs that have not started are cancelled. History is kept. This cannot be undone."))}
    </div>`;
}
