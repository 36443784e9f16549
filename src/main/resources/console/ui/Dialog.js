import { useForm } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { refreshAll } from "../core/resource.js";
import { createStore } from "../core/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import { Button } from "./Button.js";
import { FormProblem } from "./FormProblem.js";
import { showToast } from "./Toasts.js";

let opened = 0;

export const openDialog = createStore(/** @type {(DialogSpec<unknown> & {id: number}) | null} */ (null));

/**
 * Opens a modal form. It stays open, with the refusal at its field, until `submit` succeeds.
 * @template [T=Record<string, unknown>]
 * @param {DialogSpec<T>} spec
 */
export function showDialog(spec) {
  openDialog.set({ .../** @type {DialogSpec<unknown>} */ (spec), id: ++opened });
}

/** @param {{spec: DialogSpec<unknown>}} props */
export function Dialog({ spec }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const form = useForm(spec.initial ?? {});
  const close = () => element.current?.close();
  useLayoutEffect(() => element.current?.showModal(), []);
  const onSubmit = form.submit(async (value) => {
    const outcome = await spec.submit?.(value);
    close();
    if (typeof outcome === "string") showToast(outcome);
    refreshAll();
  });
  return html`
    <dialog ref=${element} class=${spec.wide ? "wide" : ""} aria-labelledby="dialog-title" onClose=${() => openDialog.get() === spec && openDialog.set(null)}>
      <form class="stack" onSubmit=${onSubmit}>
        <h2 id="dialog-title">${spec.title}</h2>
        ${spec.text && html`<p class="muted">${spec.text}</p>`}
        ${spec.body?.(form)}
        <${FormProblem} form=${form} />
        <footer class="row end">
          <${Button} label=${spec.submit ? t("Cancel") : t("Close")} onClick=${close} />
          ${spec.submit && html`<${Button} submit kind=${spec.danger ? "danger" : "primary"} label=${spec.action ?? t("Save")} disabled=${form.busy} />`}
        </footer>
      </form>
    </dialog>`;
}
