import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { isAdministrator } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { askToDelete } from "../ui/deletion.js";
import { Field } from "../ui/Field.js";
import { Page } from "../ui/Page.js";
import { Time } from "../ui/Time.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";
import { askToSetPassword, newPasswordField } from "./passwords.js";
import { RightsFields, rightsChips } from "./RightsFields.js";

/** @param {Rights} user */
const rightsOf = ({ administrator, role, roles, scripts }) => ({ administrator, role, roles, scripts });

/** @param {User} [stored] */
function editUser(stored) {
  showDialog({
    title: stored ? t("Edit {name}", { name: stored.name }) : t("New user"),
    initial: /** @type {Partial<User>} */ (stored ?? {}),
    edited: stored && { path: `/users/${stored.id}`, stored, settingsOf: rightsOf },
    body: (form) => html`
      ${!stored && html`<${Field} form=${form} name="name" required label=${t("User name")} />${newPasswordField(form)}`}
      <${RightsFields} form=${form} />`,
    submit: (user) =>
      (stored ? api.put(`/users/${stored.id}`, user) : api.post("/users", user)).then(() =>
        t("Saved {name}", { name: user.name ?? "" }),
      ),
  });
}

/** @param {{query: Query}} props */
export function UsersPage({ query: { cursor } }) {
  /** @type {Resource<Listing<User>>} */
  const users = useResource(withQuery("/users", { cursor }), 10_000);
  const create =
    isAdministrator() &&
    html`<${Button} kind="primary" icon="plus" label=${t("New user")} onClick=${() => editUser()} />`;
  return html`
    <${Page} title=${t("Users")} actions=${create}>
      <${Card} flush>
        ${pagedList(users, nothingMatches(), (items) =>
          dataTable(items, (user) => user.id, [
            [
              t("Name"),
              (user) =>
                html`<span class="name">${user.name}</span><span class="sub">${user.federated && t("Single sign-on")}</span>`,
              "lead",
            ],
            [t("Rights"), rightsChips],
            [t("Last sign-in"), (user) => html`<${Time} relative at=${user.lastLoginAt} />`],
            [
              "",
              (user) => html`
            ${
              !user.federated &&
              html`<${Button} compact icon="edit" label=${t("Edit")} onClick=${() => editUser(user)} />
            <${Button} compact icon="key" label=${t("Change password")} onClick=${() => askToSetPassword(user)} />`
            }
            <${Button} compact icon="trash" label=${t("Delete")} onClick=${() => askToDelete(user.name, t("Their sessions and API tokens end too."), `/users/${user.id}`)} />`,
              "actions",
            ],
          ]),
        )}
      <//>
    <//>`;
}
