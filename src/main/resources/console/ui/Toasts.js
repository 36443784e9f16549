import { Problem } from "../core/api.js";
import { html } from "../core/html.js";
import { refreshAll } from "../core/resource.js";
import { createStore } from "../core/store.js";
import { Notice } from "./Notice.js";

const shown = createStore(/** @type {{text: string, tone: Tone}[]} */ ([]));

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function showToast(text, tone = "good") {
  const toast = { text, tone };
  shown.set([...shown.get(), toast]);
  setTimeout(() => shown.set(shown.get().filter((other) => other !== toast)), tone === "bad" ? 12_000 : 4000);
}

/**
 * Reports how a change that needs no dialog went.
 * @param {Promise<unknown>} change
 * @param {string} done
 */
export function announce(change, done) {
  change.then(() => showToast(done), showFailure).finally(refreshAll);
}

export function Toasts() {
  return html`<div class="toasts" aria-live="polite">${shown.use().map(({ text, tone }) => html`<${Notice} tone=${tone}>${text}<//>`)}</div>`;
}

/** @param {unknown} error */
export const showFailure = (error) => showToast(Problem.from(error).message, "bad");
