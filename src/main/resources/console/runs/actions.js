import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";

/**
 * @param {string} path of a fire or a run
 * @param {string} name
 */
export function askToKill(path, name) {
  showDialog({
    title: t("Kill {name}?", { name }),
    text: t("The handler is told to stop. A killed run is not retried."),
    action: t("Kill"),
    danger: true,
    submit: () => api.post(`${path}/kill`).then(() => t("Asked to stop")),
  });
}

/**
 * @param {string} path of a fire or a run
 * @param {string} name
 * @param {boolean} [offerPartial]
 */
export function askToRerun(path, name, offerPartial) {
  showDialog({
    title: t("Run {name} again?", { name }),
    text: t("This makes a new fire for the same scheduled instant."),
    action: t("Run again"),
    initial: offerPartial ? { onlyUnsuccessful: true } : {},
    body: (form) =>
      offerPartial &&
      html`<${Field} form=${form} name="onlyUnsuccessful" type="checkbox" label=${t("Only the shards that did not succeed")} />`,
    async submit(order) {
      /** @type {{fireId: number}} */
      const { fireId } = await api.post(`${path}/rerun`, offerPartial ? order : undefined);
      navigate(`#/fires/${fireId}`);
    },
  });
}
