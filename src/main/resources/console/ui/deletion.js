import { api } from "../core/api.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { showDialog } from "./Dialog.js";

/**
 * @param {string} name
 * @param {string} text what will happen
 * @param {string} path of the thing in the API
 * @param {string} [thenGoTo]
 */
export function askToDelete(name, text, path, thenGoTo) {
  showDialog({
    title: t("Delete {name}?", { name }),
    text,
    action: t("Delete"),
    danger: true,
    async submit() {
      await api.delete(path);
      if (thenGoTo) navigate(thenGoTo);
      return t("Deleted {name}", { name });
    },
  });
}
