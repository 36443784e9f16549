import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource, useSettled } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { kindOf, STEP_KINDS } from "../flows/steps.js";
import { useState } from "../lib/hooks.js";
import { Field } from "../ui/Field.js";
import { optionList } from "../ui/options.js";

const WHEN = { success: t("They all succeeded"), failure: t("One of them failed"), always: t("They all ended") };

/**
 * What one step of a flow does, and when. It is made anew for each step.
 * @param {{form: Form<Partial<Flow>>, field: string, step: FlowStep, others: string[]}} props
 */
export function StepFields({ form, field, step, others }) {
  // A wait whose name has yet to be typed leaves no trace in the step.
  const [kind, setKind] = useState(kindOf(step));
  const namesFlow = kind.endsWith("flow");
  const typed = useSettled(step.job ?? step.flow ?? step.waitFor?.flow ?? "");
  /** @type {Resource<Listing<Scheduled>>} */
  const found = useResource(
    namesFlow || kind === "job"
      ? withQuery(namesFlow ? "/flows" : "/jobs", { group: form.value.group, q: typed.trim(), limit: 50 })
      : null,
    0,
  );
  const suggestions = found.data?.items.map(({ name }) => name);
  const change = (/** @type {string} */ next) => {
    const { name, after, when, allowFailure } = step;
    const approval = !next.startsWith("waitFor") && (next === "gate" || (kind !== "gate" && step.approval));
    form.set(field, {
      name,
      after,
      when,
      allowFailure,
      ...(approval && { approval, secondPerson: step.secondPerson }),
    });
    setKind(next);
  };
  const kinds = (/** @type {object} */ attributes) =>
    html`<select ...${attributes} value=${kind} onChange=${onText(change)}>${optionList(STEP_KINDS)}</select>`;
  /** @type {(name: string, label: string, more?: Partial<FieldProps>) => Content} */
  const input = (name, label, more) =>
    html`<${Field} key=${name} form=${form} name="${field}.${name}" label=${label} ...${more} />`;
  const flowHint = t("A flow's name, or group/name for a flow of another group.");
  const placeholders = `\${businessDate:yyyyMMdd}, \${flowParam}, \${message:STEP}`;
  /** @type {Record<string, Content[]>} */
  const own = {
    job: [
      input("job", t("Job"), { suggestions, hint: t("A job's name, or group/name for a job of another group.") }),
      input("param", t("Parameter"), {
        mono: true,
        placeholder: t("The job's own"),
        hint: `${placeholders}, \${secret:NAME}`,
      }),
      input("shardsFrom", t("A shard for each item from"), {
        options: others,
        placeholder: t("No step"),
        hint: t("That step's message is a JSON array."),
      }),
      Boolean(step.shardsFrom || step.parallel) &&
        input("parallel", t("Items at once"), { type: "number", placeholder: t("All of them") }),
    ],
    flow: [
      input("flow", t("Flow"), { suggestions, required: true, hint: flowHint }),
      input("param", t("Flow parameter"), { mono: true, placeholder: t("The flow's own"), hint: placeholders }),
    ],
    "waitFor.event": [
      input(kind, t("Event name"), { required: true, hint: t("Of this flow's group, for the run's business date.") }),
    ],
    "waitFor.flow": [
      input(kind, t("Flow"), { suggestions, required: true, hint: flowHint }),
      input("waitFor.days", t("Offset in days"), {
        type: "number",
        placeholder: "0",
        hint: t("From this run's business date to that flow's."),
      }),
      input("waitFor.workingDays", t("Or in working days"), { type: "number", placeholder: "0" }),
    ],
    "waitFor.time": [
      input(kind, t("Time of day"), {
        required: true,
        placeholder: "01:00",
        hint: t("The first such time at or after the run's scheduled instant."),
      }),
    ],
  };
  const waits = kind.startsWith("waitFor");
  return html`
    <${Field} form=${form} name="${field}.kind" label=${t("What it does")} control=${kinds} />
    ${own[kind]}
    ${waits && input("waitFor.timeout", t("Fails after waiting"), { placeholder: t("Never") })}
    ${input("after", t("After these steps"), { type: "list", suggestions: others })}
    ${input("when", t("Runs when"), { options: WHEN })}
    <div class="field centred">
      ${!waits && kind !== "gate" && input("approval", t("Wait for approval"), { type: "checkbox" })}
      ${(step.approval || step.secondPerson) && input("secondPerson", t("By a second person"), { type: "checkbox" })}
      ${input("allowFailure", t("Go on if it fails"), { type: "checkbox" })}
    </div>`;
}
