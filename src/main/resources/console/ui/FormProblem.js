import { html } from "../core/html.js";
import { Notice } from "./Notice.js";

/**
 * The refusal of a form, unless a field shows it.
 * @param {{form: Form<unknown>}} props
 */
export function FormProblem({ form }) {
  return form.problem && !form.culprit ? html`<${Notice} tone="bad">${form.problem.message}<//>` : null;
}
