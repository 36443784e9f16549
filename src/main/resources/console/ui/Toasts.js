import { Problem } from "../core/api.js";
import { html } from "../core/html.js";
import { refreshAll } from "../core/resource.js";
import { createStore } from "../core/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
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
  const toasts = shown.use();
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  // Whatever was opened last lies on top, so an open dialog would otherwise dim them.
  useLayoutEffect(() => {
    if (document.querySelector("dialog[open]")) element.current?.togglePopover(false);
    element.current?.togglePopover(true);
  }, [toasts]);
  return html`<div class="toasts" popover="manual" ref=${element} aria-live="polite">${toasts.map(({ text, tone }) => html`<${Notice} tone=${tone}>${text}<//>`)}</div>`;
}

/** @param {unknown} error */
export const showFailure = (error) => showToast(Problem.from(error).message, "bad");
