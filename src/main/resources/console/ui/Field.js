import { html } from "../core/html.js";
import { displayZone } from "../core/preferences.js";
import { useEffect, useId, useLayoutEffect, useRef } from "../lib/hooks.js";
import { Control } from "./Control.js";

/**
 * A labelled control, with its hint and the API's refusal of its value. The refused field takes the focus.
 * @param {FieldProps & {control?: (attributes: Record<string, unknown>) => Content}} props
 */
export function Field(props) {
  const { form, name, label, hint, wide, type, control } = props;
  const id = useId();
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const problem = form.culprit === name ? form.problem : null;
  useLayoutEffect(() => {
    form.fields.add(name);
    return () => void form.fields.delete(name);
  }, [name]);
  useEffect(() => {
    if (!problem) return;
    box.current?.closest("details")?.setAttribute("open", "");
    box.current?.scrollIntoView({ block: "center" });
    document.getElementById(id)?.focus();
  }, [problem]);
  const attributes = { id, name, "aria-invalid": Boolean(problem), "aria-describedby": `${id}-note` };
  const error = problem && (problem.field === name ? problem.reason : problem.message);
  return html`
    <div class="field ${wide ? "wide" : ""} ${type === "checkbox" ? "check" : ""}" ref=${box}>
      <label for=${id}>${label}${type === "instant" && html` <small>${props.zone ?? displayZone.get()}</small>`}</label>
      ${control ? control(attributes) : html`<${Control} ...${props} attributes=${attributes} />`}
      ${(error || hint) && html`<p id="${id}-note" class=${error ? "field-error" : "hint"} role=${error ? "alert" : undefined}>${error ?? hint}</p>`}
    </div>`;
}
