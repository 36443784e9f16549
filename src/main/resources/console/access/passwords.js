import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { showDialog } from "../ui/Dialog.js";
import { Field } from "../ui/Field.js";

/** @param {Form<unknown>} form */
export const newPasswordField = (form) =>
  html`<${Field} form=${form} name="password" type="password" required autocomplete="new-password" label=${t("New password")} hint=${t("At least 8 characters.")} />`;

export function askForNewPassword() {
  showDialog({
    title: t("Change password"),
    text: t("Your other sessions will end."),
    body: (form) =>
      html`<${Field} form=${form} name="current" type="password" required autocomplete="current-password" label=${t("Current password")} />${newPasswordField(form)}`,
    submit: (change) => api.put("/session/password", change).then(() => t("Password changed")),
  });
}

/** @param {User} user */
export function askToSetPassword({ id, name }) {
  showDialog({
    title: t("Set the password of {name}", { name }),
    text: t("Their sessions will end."),
    body: newPasswordField,
    submit: (change) => api.put(`/users/${id}/password`, change).then(() => t("Password changed")),
  });
}
