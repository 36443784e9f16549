import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { isAdministrator } from "../core/session.js";
import { ROLE_WORDS } from "../core/words.js";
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
  return html`<div class="cells">${rights.filter(Boolean).map((right) => html`<span class="chip">${right}</span>`)}</div>`;
}

/** @param {{form: Form<Rights>}} props */
export function RightsFields({ form }) {
  const { administrator, roles = {} } = form.value;
  const groups = useNames("/groups");
  /** @type {(group: string, role: string) => void} */
  const give = (group, role) =>
    form.set("roles", Object.fromEntries(Object.entries({ ...roles, [group]: role }).filter(([, held]) => held)));
  const byGroup = () => html`
    ${Object.entries(roles).map(
      ([group, role]) => html`
      <div class="row" key=${group}>
        <span class="grow">${group}</span>
        <select aria-label=${group} value=${role} onChange=${onText((next) => give(group, next))}>${optionList(ROLE_WORDS)}</select>
        <${Button} compact icon="cross" label=${t("Remove {name}", { name: group })} onClick=${() => give(group, "")} />
      </div>`,
    )}
    <select aria-label=${t("Add a group")} value="" onChange=${onText((group) => give(group, "viewer"))}>
      <option value="">${t("Add a group")}</option>${optionList(groups.filter((group) => !Object.hasOwn(roles, group)))}
    </select>`;
  return html`
    ${isAdministrator() && html`<${Field} form=${form} name="administrator" type="checkbox" label=${t("Administrator")} hint=${t("May do everything, in every group.")} />`}
    ${
      !administrator &&
      html`
      <${Field} form=${form} name="role" label=${t("Role in every group")} options=${ROLE_WORDS} placeholder=${t("None")} hint=${t("A viewer looks. An operator also triggers, pauses and kills. An editor also changes jobs.")} />
      <${Field} form=${form} name="roles" label=${t("Roles by group")} control=${byGroup} />
      <${Field} form=${form} name="scripts" type="checkbox" label=${t("May write scripts")} hint=${t("This lets an editor run any code on the executors.")} />`
    }`;
}
