import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";

import { Graph } from "../flows/Graph.js";
import { quoting } from "../flows/steps.js";
import { useEffect, useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Field } from "../ui/Field.js";
import { optionList } from "../ui/options.js";

import { StepFields } from "./StepFields.js";

/**
 * The graph of a flow, and the settings of the step chosen in it.
 * @param {{form: Form<Partial<Flow>>}} props
 */
export function StepsSection({ form }) {
  const { steps = [] } = form.value;
  const [picked, setPicked] = useState(0);
  const index = Math.min(picked, steps.length - 1);
  const step = steps[index] ?? {};
  const field = `steps[${index}]`;
  const names = steps.map(({ name = "" }) => name);
  const [removals, setRemovals] = useState(0);
  // A refusal of another step brings that step into view.
  useEffect(() => {
    const refused = form.problem?.field.match(/^steps\[(\d+)\]/);
    if (refused) setPicked(Number(refused[1]));
  }, [form.problem]);

  /** @type {(replacement: string[]) => FlowStep[]} */
  const withLinksTo = (replacement) =>
    steps.map((other) => ({
      ...other,
      after: [...new Set((other.after ?? []).flatMap((name) => (name === step.name ? replacement : [name])))],
    }));
  const rename = (/** @type {string} */ name) =>
    form.set(
      "steps",
      withLinksTo([name])
        .map((other) => quoting(other, step.name ?? "", name))
        .with(index, { ...step, name }),
    );
  const remove = () => {
    form.set("steps", withLinksTo(step.after ?? []).toSpliced(index, 1));
    setRemovals(removals + 1);
  };
  const add = () => {
    let number = steps.length + 1;
    while (names.includes(`step-${number}`)) number++;
    form.set("steps", [...steps, { name: `step-${number}`, after: step.name ? [step.name] : [] }]);
    setPicked(steps.length);
  };
  const actions = html`
    <select aria-label=${t("Step")} value=${index} onChange=${onText((i) => setPicked(Number(i)))}>${optionList(Object.fromEntries(names.entries()))}</select>
    <${Button} compact icon="trash" label=${t("Remove {name}", { name: step.name ?? "" })} disabled=${steps.length < 2} onClick=${remove} />
    <${Button} icon="plus" label=${t("Add a step after it")} onClick=${add} />`;
  const others = names.filter((_, i) => i !== index);
  return html`
    <${Card} flush title=${t("Steps")} actions=${actions}>
      <${Graph} steps=${steps} chosen=${step.name} onPick=${(/** @type {string} */ name) => setPicked(names.indexOf(name))} />
      <div class="card-body divided"><div class="fields" key="${index} ${removals}">
        <${StepName} form=${form} field="${field}.name" name=${step.name} others=${others} onRename=${rename} />
        <${StepFields} form=${form} field=${field} step=${step} others=${others} />
      </div></div>
    <//>`;
}

/**
 * An empty or taken name would cut or merge the links to the step, so it stays in the box, refused, and blocks saving.
 * @param {{form: Form<unknown>, field: string, name?: string, others: string[], onRename: (name: string) => void}} props
 */
function StepName({ form, field, name, others, onRename }) {
  const [typed, setTyped] = useState(name ?? "");
  const taken = others.includes(typed.trim()) ? t("Another step is named {name}.", { name: typed.trim() }) : "";
  const refusal = typed.trim() ? taken : t("A step needs a name.");
  const control = (/** @type {object} */ attributes) => html`
    <input ...${attributes} ...${refusal && { "aria-invalid": true }} value=${typed} onInput=${onText(setTyped)}
      ref=${(/** @type {HTMLInputElement | null} */ input) => input?.setCustomValidity(refusal)}
      onChange=${() => refusal || onRename(typed.trim())} />
    ${refusal && html`<p class="field-error" role="alert">${refusal}</p>`}`;
  return html`<${Field} form=${form} name=${field} label=${t("Step name")} control=${control} />`;
}
