import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { mayWriteScripts } from "../core/session.js";
import { LANGUAGE_WORDS } from "../core/words.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { CodeEditor } from "../ui/CodeEditor.js";
import { showDialog } from "../ui/Dialog.js";
import { Diff } from "../ui/Diff.js";
import { Field } from "../ui/Field.js";
import { whenLoaded } from "../ui/loaded.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";

/** @typedef {{from: string, to: string}} Pair */

/** @param {ScriptVersion} script */
const titleOf = ({ number }) => t("Version {number}", { number });

/** @param {ScriptVersion} script */
const withLanguage = ({ language, source }) => `${t("Language")}: ${LANGUAGE_WORDS[language] ?? language}\n${source}`;

/** @param {{form: Form<Pair>, path: string, versions: ScriptVersion[]}} props */
function Comparison({ form, path, versions }) {
  /** @type {Resource<ScriptVersion>} */
  const from = useResource(`${path}/${form.value.from}`, 0);
  /** @type {Resource<ScriptVersion>} */
  const to = useResource(`${path}/${form.value.to}`, 0);
  const options = Object.fromEntries(versions.map((script) => [script.version, titleOf(script)]));
  return html`
    <div class="fields">
      <${Field} form=${form} name="from" label=${t("From")} options=${options} />
      <${Field} form=${form} name="to" label=${t("To")} options=${options} />
    </div>
    ${whenLoaded(from, (before) => whenLoaded(to, (after) => html`<${Diff} before=${withLanguage(before)} after=${withLanguage(after)} />`))}`;
}

/**
 * The script, its versions, and the differences between any two.
 * @param {{job: Job}} props
 */
export function ScriptHistory({ job }) {
  const path = `/jobs/${job.id}/scripts`;
  /** @type {Resource<Listing<ScriptVersion>>} */
  const history = useResource(path, 10_000);
  const versions = history.data?.items ?? [];
  const restore = async (/** @type {Pair} */ { to }) => {
    await api.post(`${path}/${to}/restore`);
    return t("Restored version {number}", {
      number: versions.find(({ version }) => String(version) === to)?.number ?? "",
    });
  };
  const compare = (/** @type {number} */ version) =>
    showDialog({
      title: t("Compare versions"),
      wide: true,
      initial: { from: String(job.scriptVersion), to: String(version) },
      body: (form) => html`<${Comparison} form=${form} path=${path} versions=${versions} />`,
      action: t("Restore the second"),
      submit: mayWriteScripts(job.group) ? restore : undefined,
    });
  return html`
    <${CodeEditor} value=${job.script?.source ?? ""} language=${job.script?.language ?? ""} label=${t("Script")} />
    <${Card} flush title=${t("Versions")}>
      ${whenLoaded(history, () =>
        dataTable(versions, (item) => item.version, [
          [
            t("Version"),
            (item) =>
              html`<span class="name">${titleOf(item)}</span><span class="sub">${LANGUAGE_WORDS[item.language]}</span>`,
            "lead",
          ],
          [t("Saved"), (item) => html`<${Time} at=${item.createdAt} />`],
          [t("By"), (item) => item.author],
          [t("Note"), (item) => item.note],
          [
            "",
            ({ version }) =>
              version === job.scriptVersion
                ? html`<span class="chip">${t("Current")}</span>`
                : html`<${Button} label=${t("Compare")} onClick=${() => compare(version)} />`,
            "actions",
          ],
        ]),
      )}
    <//>`;
}
