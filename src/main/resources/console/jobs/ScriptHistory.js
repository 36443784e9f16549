import { api } from "../core/api.js";
import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { mayWriteScripts } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { CodeEditor } from "../ui/CodeEditor.js";
import { showDialog } from "../ui/Dialog.js";
import { Diff } from "../ui/Diff.js";
import { whenLoaded } from "../ui/loaded.js";
import { Time } from "../ui/Time.js";
import { showFailure } from "../ui/Toasts.js";
import { dataTable } from "../ui/table.js";

/**
 * The script, its versions, and what restoring each would change.
 * @param {{job: Job}} props
 */
export function ScriptHistory({ job }) {
  const path = `/jobs/${job.id}/scripts`;
  /** @type {Resource<Listing<ScriptVersion>>} */
  const versions = useResource(path, 10_000);
  const compare = async (/** @type {number} */ version) => {
    /** @type {ScriptVersion} */
    const earlier = await api.get(`${path}/${version}`);
    const time = formatInstant(earlier.createdAt);
    const restore = () =>
      api.post(`${path}/${version}/restore`).then(() => t("Restored the script of {time}", { time }));
    showDialog({
      title: t("From the current script to that of {time}", { time }),
      wide: true,
      body: () => html`<${Diff} before=${job.script?.source} after=${earlier.source} />`,
      action: t("Restore this version"),
      submit: mayWriteScripts(job.group) ? restore : undefined,
    });
  };
  return html`
    <${CodeEditor} value=${job.script?.source ?? ""} language=${job.script?.language ?? ""} label=${t("Script")} />
    <${Card} flush title=${t("Versions")}>
      ${whenLoaded(versions, ({ items }) =>
        dataTable(items, (item) => item.version, [
          [t("Saved"), (item) => html`<${Time} at=${item.createdAt} />`],
          [t("By"), (item) => item.author],
          [t("Note"), (item) => item.note],
          [
            "",
            ({ version }) =>
              version === job.scriptVersion
                ? html`<span class="chip">${t("Current")}</span>`
                : html`<${Button} label=${t("Compare")} onClick=${() => compare(version).catch(showFailure)} />`,
            "actions",
          ],
        ]),
      )}
    <//>`;
}
