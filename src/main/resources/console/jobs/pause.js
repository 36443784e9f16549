import { api } from "../core/api.js";
import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";
import { announce } from "../ui/Toasts.js";

/** @param {Form<unknown>} form */
export const pauseFields = (form) => html`
  <${Field} form=${form} name="reason" label=${t("Reason")} hint=${t("Shown to everyone who sees the job.")} />
  <${Field} form=${form} name="until" type="instant" label=${t("Until")} hint=${t("Empty means until somebody resumes it.")} />`;

/**
 * @param {string} collection
 * @param {Scheduled} item
 * @param {boolean} [compact]
 */
export function pauseButton(collection, { id, enabled, name }, compact) {
  const pause = () =>
    showDialog({
      title: t("Pause {name}?", { name }),
      action: t("Pause"),
      body: pauseFields,
      submit: (order) => api.post(`/${collection}/${id}/pause`, order).then(() => t("Paused {name}", { name })),
    });
  const resume = () => announce(api.post(`/${collection}/${id}/resume`), t("Resumed {name}", { name }));
  return html`<${Button} compact=${compact} icon=${enabled ? "pause" : "play"} label=${enabled ? t("Pause") : t("Resume")} onClick=${enabled ? pause : resume} />`;
}

/**
 * @param {Scheduled} item
 * @returns {[string, Content][]}
 */
export const pauseFacts = ({ pause }) =>
  pause
    ? [
        [t("Paused"), [formatInstant(pause.since), pause.by].filter(Boolean).join(" · ")],
        [t("Reason"), pause.reason],
        [t("Until"), pause.until ? formatInstant(pause.until) : t("Somebody resumes it")],
      ]
    : [];
