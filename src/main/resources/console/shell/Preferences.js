import { askForNewPassword } from "../access/passwords.js";
import { keptToken, signedIn } from "../core/api.js";
import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { BROWSER_ZONE, chooseTheme, chooseZone, chosenTheme, displayZone } from "../core/preferences.js";
import { ZONES } from "../core/words.js";
import { useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { optionList } from "../ui/options.js";
import { Segments } from "../ui/Segments.js";
import { LanguageChoice } from "./LanguageChoice.js";

export const showPreferences = () =>
  showDialog({
    title: t("Preferences"),
    text: t("These are kept in this browser."),
    body: () => html`<${Preferences} />`,
  });

function Preferences() {
  const [theme, setTheme] = useState(chosenTheme);
  const choose = (/** @type {string} */ next) => {
    chooseTheme(next);
    setTheme(next);
  };
  return html`
    <div class="field"><h3>${t("Language")}</h3><${LanguageChoice} /></div>
    <div class="field"><h3>${t("Theme")}</h3><${Segments} label=${t("Theme")} options=${{ system: t("System"), light: t("Light"), dark: t("Dark") }} value=${theme} onChange=${choose} /></div>
    <label class="field"><h3>${t("Show times in")}</h3><select value=${displayZone.use()} onChange=${onText(chooseZone)}>${optionList([...new Set([BROWSER_ZONE, ...ZONES])])}</select></label>
    ${!keptToken() && !signedIn.get()?.federated && html`<div><${Button} icon="key" label=${t("Change password")} onClick=${askForNewPassword} /></div>`}`;
}
