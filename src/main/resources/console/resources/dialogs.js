import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { navigate, pathOf } from "../core/router.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";

/** @param {SharedResource} resource */
const settingsOf = ({ name, limit, description }) => ({ name, limit, description });

/** @param {SharedResource} [stored] */
export function editResource(stored) {
  showDialog({
    title: stored ? t("Edit {name}", { name: stored.name }) : t("New resource"),
    initial: /** @type {Partial<SharedResource>} */ (stored ? settingsOf(stored) : { limit: 1 }),
    edited: stored && { path: pathOf`/resources/${stored.name}`, stored, settingsOf },
    body: (form) => html`
      <${Field} form=${form} name="name" label=${t("Name")} required disabled=${Boolean(stored)} />
      <${Field} form=${form} name="limit" type="number" label=${t("Runs at once")} required hint=${stored && t("A lower limit stops no run that holds it.")} />
      <${Field} form=${form} name="description" label=${t("Description")} placeholder=${t("Optional")} />`,
    async submit(resource) {
      /** @type {SharedResource} */
      const { name } = await (stored
        ? api.put(pathOf`/resources/${stored.name}`, resource)
        : api.post("/resources", resource));
      if (!stored) navigate(pathOf`#/resources/${name}`);
      return t("Saved {name}", { name });
    },
  });
}
