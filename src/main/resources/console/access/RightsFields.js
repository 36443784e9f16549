import { signedIn } from "../core/api.js";
import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { isAdministrator, may } from "../core/session.js";
import { ROLE_WORDS } from "../core/words.js";
import { useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Field } from "../ui/Field.js";
import { optionList } from "../ui/options.js";

/** @param {Rights} rights */
export function rightsChips({ administrator, role, roles = {}, scripts }) {
  const rights = administrator
    ? [t("Administrator")]
    : [
        role && `${t("All groups")}: ${ROLE_WORDS[role]}`,
        ...Object.entries(roles).map(([group, held]) => `${group}: ${ROLE_WORDS[held]}`),
        scripts && t("Scripts"),
      ];
  if (!rights.some(Boolean)) return html`<span class="muted">${t("None")}</span>`;
  return html`<div class="cells">${rights.filter(Boolean).map((right) => html`<span class="chip">${right}</span>`)}</div>`;
}

/** No group has this name, so only a role in every group counts for it. */
const EVERY_GROUP = " ";

/**
 * Nobody can give more than they have.
 * @param {string} group
 */
const grantable = (group) => Object.fromEntries(Object.entries(ROLE_WORDS).filter(([role]) => may(role, group)));

/** @param {{form: Form<Rights>}} props */
export function RightsFields({ form }) {
  const { administrator, roles = {} } = form.value;
  const groups = useNames("/groups").filter((group) => !Object.hasOwn(roles, group));
  // Arrow keys change a closed list's value, so choosing a group must not add it by itself.
  const [chosen, setChosen] = useState("");
  const add = () => {
    give(chosen, "viewer");
    setChosen("");
  };
  /** @type {(group: string, role: string) => void} */
  const give = (group, role) =>
    form.set("roles", Object.fromEntries(Object.entries({ ...roles, [group]: role }).filter(([, held]) => held)));
  const byGroup = () => html`
    ${Object.entries(roles).map(
      ([group, role]) => html`
      <div class="row" key=${group}>
        <span class="grow">${group}</span>
        <select aria-label=${group} value=${role} onChange=${onText((next) => give(group, next))}>${optionList(grantable(group), role)}</select>
        <${Button} compact icon="cross" label=${t("Remove {name}", { name: group })} onClick=${() => give(group, "")} />
      </div>`,
    )}
    <div class="row">
      <select class="grow" name="group-to-add" aria-label=${t("Choose a group")} value=${chosen} onChange=${onText(setChosen)}>
        <option value="">${t("Choose a group")}</option>${optionList(groups)}
      </select>
      <${Button} icon="plus" label=${t("Add")} disabled=${!chosen} onClick=${add} />
    </div>`;
  return html`
    ${isAdministrator() && html`<${Field} form=${form} name="administrator" type="checkbox" label=${t("Administrator")} hint=${t("May do everything, in every group.")} />`}
    ${
      !administrator &&
      html`
      <${Field} form=${form} name="role" label=${t("Role in every group")} options=${grantable(EVERY_GROUP)} placeholder=${t("None")} hint=${t("A viewer looks. An operator also triggers, pauses and kills. An editor also changes jobs.")} />
      <${Field} form=${form} name="roles" label=${t("Roles by group")} control=${byGroup} />
      ${(isAdministrator() || signedIn.get()?.scripts) && html`<${Field} form=${form} name="scripts" type="checkbox" label=${t("May write scripts")} hint=${t("This lets an editor run any code on the executors.")} />`}`
    }`;
}
