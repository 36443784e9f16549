import { api } from "../core/api.js";
import { useForm, useLeaveGuard } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { Diff } from "../ui/Diff.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";
import { FormProblem } from "../ui/FormProblem.js";
import { showToast } from "../ui/Toasts.js";
import { AlertRuleFields } from "./AlertRuleFields.js";

/** `enabled` is among them, so that saving never undoes a pause made meanwhile. */
const NOT_SETTINGS = [
  "id",
  "version",
  "enabled",
  "scheduleDescription",
  "scriptVersion",
  "nextFireAt",
  "finished",
  "problem",
  "lastResult",
  "lastRun",
  "stepCount",
  "recentRuns",
  "createdAt",
  "updatedAt",
];

/** @param {object} stored */
export const settingsOf = (stored) =>
  Object.fromEntries(Object.entries(stored).filter(([field]) => !NOT_SETTINGS.includes(field)));

/**
 * The form of a job or flow. A save names the version that it started from; if somebody has saved since, their change
 * is shown, and replacing it takes a second, deliberate step.
 * @param {{collection: string, stored?: Scheduled, initial: Partial<Scheduled>, groups: string[], sections: (form: Form<Partial<Scheduled>>) => Content}} props
 */
export function EditorForm({ collection, stored, initial, groups, sections }) {
  const form = useForm(initial);
  useLeaveGuard(form);
  const path = stored ? `/${collection}/${stored.id}` : `/${collection}`;
  /** @type {(version?: number) => Promise<string>} */
  const save = async (version) => {
    /** @type {Scheduled} */
    const saved = await (stored ? api.put(path, { ...form.value, version }) : api.post(path, form.value));
    navigate(`#/${collection}/${saved.id}`);
    return t("Saved {name}", { name: saved.name });
  };
  const resolveConflict = async (/** @type {import("../core/api.js").Problem} */ problem) => {
    /** @type {Scheduled | undefined} */
    const theirs = stored && problem.status === 409 ? await api.get(path) : undefined;
    if (!stored || !theirs || theirs.version === stored.version) throw problem;
    const [before, after] = [settingsOf(stored), settingsOf(theirs)];
    if (JSON.stringify(before) === JSON.stringify(after)) return showToast(await save(theirs.version));
    showDialog({
      title: t("Somebody else has changed {name}", { name: stored.name }),
      text: t("Nothing was saved. This is what they changed while you were editing. Saving anyway undoes it."),
      wide: true,
      danger: true,
      action: t("Save mine anyway"),
      body: () => html`<${Diff} before=${before} after=${after} />`,
      submit: () => save(theirs.version),
    });
  };
  return html`
    <form class="stack editor" onSubmit=${form.submit(() => save(stored?.version).then(showToast, resolveConflict))}>
      <${Card}>
        <div class="fields">
          <${Field} form=${form} name="name" label=${t("Name")} required />
          <${Field} form=${form} name="group" label=${t("Group")} options=${groups} />
          <${Field} form=${form} name="owner" label=${t("Owner")} placeholder=${t("Optional")} />
          <${Field} form=${form} name="description" label=${t("Description")} placeholder=${t("Optional")} wide />
        </div>
      <//>
      ${sections(form)}
      <${Fold} title=${t("Alerts")} hint=${t("What is left empty follows the group.")}><${AlertRuleFields} form=${form} /><//>
      <div class="save-bar">
        <${FormProblem} form=${form} />
        <div class="row">
          <${Button} submit kind="primary" label=${t("Save")} disabled=${form.busy} />
          <${Button} label=${t("Cancel")} href="#${path}" />
          <span class="grow"></span>
          ${!stored && html`<${Field} form=${form} name="enabled" type="checkbox" label=${t("Enabled")} />`}
        </div>
      </div>
    </form>`;
}
