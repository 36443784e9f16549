import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource, useSettled } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { Graph } from "../flows/Graph.js";
import { useEffect, useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Field } from "../ui/Field.js";
import { optionList } from "../ui/options.js";

const WHEN = { success: t("They all succeeded"), failure: t("One of them failed"), always: t("They all ended") };

/**
 * The graph of a flow, and the settings of the step chosen in it.
 * @param {{form: Form<Partial<Flow>>}} props
 */
export function StepsSection({ form }) {
  const { steps = [], group } = form.value;
  const [picked, setPicked] = useState(0);
  const index = Math.min(picked, steps.length - 1);
  const step = steps[index] ?? {};
  const field = `steps[${index}]`;
  const names = steps.map(({ name = "" }) => name);
  const typedJob = useSettled(step.job ?? "");
  /** @type {Resource<Listing<Job>>} */
  const jobs = useResource(withQuery("/jobs", { group, q: typedJob.trim(), limit: 50 }), 0);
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
  const rename = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const name = input.value.trim();
    // An empty or taken name would cut or merge the links to this step.
    if (!name || names.includes(name)) input.value = step.name ?? "";
    else form.set("steps", withLinksTo([name]).with(index, { ...step, name }));
  };
  const add = () => {
    let number = steps.length + 1;
    while (names.includes(`step-${number}`)) number++;
    form.set("steps", [...steps, { name: `step-${number}`, after: step.name ? [step.name] : [] }]);
    setPicked(steps.length);
  };
  const actions = html`
    <select aria-label=${t("Step")} value=${index} onChange=${onText((i) => setPicked(Number(i)))}>${optionList(Object.fromEntries(names.entries()))}</select>
    <${Button} compact icon="trash" label=${t("Remove {name}", { name: step.name ?? "" })} disabled=${steps.length < 2} onClick=${() => form.set("steps", withLinksTo(step.after ?? []).toSpliced(index, 1))} />
    <${Button} icon="plus" label=${t("Add a step after it")} onClick=${add} />`;
  const nameInput = (/** @type {object} */ attributes) =>
    html`<input key=${step.name} ...${attributes} defaultValue=${step.name} onChange=${rename} />`;
  return html`
    <${Card} flush title=${t("Steps")} actions=${actions}>
      <${Graph} steps=${steps} chosen=${step.name} onPick=${(/** @type {string} */ name) => setPicked(names.indexOf(name))} />
      <div class="card-body divided"><div class="fields" key=${index}>
        <${Field} form=${form} name="${field}.name" label=${t("Step name")} control=${nameInput} />
        <${Field} form=${form} name="${field}.job" label=${t("Job")} suggestions=${jobs.data?.items.map(({ name }) => name)} hint=${t("A job's name, or group/name for a job of another group.")} />
        <${Field} form=${form} name="${field}.param" mono label=${t("Parameter")} placeholder=${t("The job's own")} hint=${`\${businessDate:yyyyMMdd}, \${flowParam}`} />
        <${Field} form=${form} name="${field}.after" type="list" label=${t("After these steps")} suggestions=${names.filter((name) => name !== step.name)} />
        <${Field} form=${form} name="${field}.when" label=${t("Runs when")} options=${WHEN} />
        <div class="field centred">
          <${Field} form=${form} name="${field}.approval" type="checkbox" label=${t("Wait for approval")} />
          <${Field} form=${form} name="${field}.allowFailure" type="checkbox" label=${t("Go on if it fails")} />
        </div>
      </div></div>
    <//>`;
}
