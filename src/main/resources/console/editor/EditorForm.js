import { api } from "../core/api.js";
import { useForm, useLeaveGuard } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { currentRoute, navigate } from "../core/router.js";
import { Declared } from "../jobs/Declared.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { saveChecked, theirChange } from "../ui/conflict.js";
import { showDialog } from "../ui/Dialog.js";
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
  "warning",
  "pause",
  "source",
  "zone",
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
  const editorPath = currentRoute.get().path;
  const path = stored ? `/${collection}/${stored.id}` : `/${collection}`;
  /** @type {(settings: object, version?: number) => Promise<string>} */
  const save = async (settings, version) => {
    /** @type {Scheduled} */
    const saved = await (stored ? api.put(path, { ...settings, version }) : api.post(path, settings));
    if (currentRoute.get().path === editorPath) navigate(`#/${collection}/${saved.id}`);
    return t("Saved {name}", { name: saved.name });
  };
  /** @type {(base: Edited["stored"], settings: object) => Promise<void>} */
  const saveOver = async (base, settings) => {
    const outcome = await saveChecked({ path, stored: base, settingsOf }, (version) => save(settings, version));
    if ("saved" in outcome) return showToast(outcome.saved);
    showDialog({
      title: t("Somebody else has changed {name}", { name: stored?.name ?? "" }),
      wide: true,
      danger: true,
      action: t("Save mine anyway"),
      body: () => theirChange(outcome.conflict),
      submit: () => saveOver(outcome.conflict.theirs, settings),
    });
  };
  return html`
    <form class="stack editor" onSubmit=${form.submit((settings) => (stored ? saveOver(stored, settings) : save(settings).then(showToast)))}>
      <${Declared} source=${stored?.source} />
      <${Card}>
        <div class="fields">
          <${Field} form=${form} name="name" label=${t("Name")} required />
          <${Field} form=${form} name="group" label=${t("Group")} options=${groups} />
          <${Field} form=${form} name="owner" label=${t("Owner")} placeholder=${t("Optional")} />
          <${Field} form=${form} name="description" label=${t("Description")} placeholder=${t("Optional")} wide />
        </div>
      <//>
      ${sections(form)}
      <${Fold} title=${t("Alerts")} hint=${t("What is left empty follows the group.")}><${AlertRuleFields} form=${form} group=${form.value.group} /><//>
      <div class="save-bar">
        <${FormProblem} form=${form} />
        <div class="row">
          <${Button} submit kind="primary" label=${t("Save")} busy=${form.busy} />
          <${Button} label=${t("Cancel")} href="#${path}" disabled=${form.busy} />
          <span class="grow"></span>
          ${!stored && html`<${Field} form=${form} name="enabled" type="checkbox" label=${t("Enabled")} />`}
        </div>
      </div>
    </form>`;
}
