import { useForm } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { refreshAll } from "../core/resource.js";
import { createStore } from "../core/store.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { Button } from "./Button.js";
import { saveChecked, theirChange } from "./conflict.js";
import { FormProblem } from "./FormProblem.js";
import { showFailure, showToast } from "./Toasts.js";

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
  const closing = useRef(false);
  const close = () => element.current?.close();
  useLayoutEffect(() => element.current?.showModal(), []);
  const [conflict, setConflict] = useState(/** @type {Conflict | null} */ (null));
  const send = async (/** @type {unknown} */ value) => {
    if (!spec.edited) return { saved: await spec.submit?.(value) };
    const edited = { ...spec.edited, stored: conflict?.theirs ?? spec.edited.stored };
    return saveChecked(edited, async (version) => spec.submit?.({ ...Object(value), version }));
  };
  const onSubmit = form.submit(async (value) => {
    const outcome = await send(value).catch((error) => {
      // The browser's Back button takes a dialog away, and its refusal must not go with it.
      if (!element.current) showFailure(error);
      throw error;
    });
    if ("conflict" in outcome) return setConflict(outcome.conflict);
    closing.current = true;
    close();
    if (typeof outcome.saved === "string") showToast(outcome.saved);
    refreshAll();
  });
  // What has been sent cannot be called back, so nothing may look like cancelling it.
  const onClose = () => {
    if (openDialog.get() !== spec) return;
    if (form.busy && !closing.current) element.current?.showModal();
    else openDialog.set(null);
  };
  const action = conflict ? t("Save mine anyway") : (spec.action ?? t("Save"));
  return html`
    <dialog ref=${element} class=${spec.wide ? "wide" : ""} aria-labelledby="dialog-title" onClose=${onClose}>
      <form class="stack" onSubmit=${onSubmit}>
        <h2 id="dialog-title">${spec.title}</h2>
        ${spec.text && html`<p class="muted">${spec.text}</p>`}
        ${spec.body?.(form)}
        ${conflict && theirChange(conflict)}
        <${FormProblem} form=${form} />
        <footer class="row end">
          <${Button} label=${spec.submit ? t("Cancel") : t("Close")} disabled=${form.busy} onClick=${close} />
          ${spec.submit && html`<${Button} submit kind=${spec.danger || conflict ? "danger" : "primary"} label=${action} busy=${form.busy} />`}
        </footer>
      </form>
    </dialog>`;
}
