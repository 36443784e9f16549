import { html } from "../core/html.js";
import { LANGUAGE, switchLanguage, t } from "../core/i18n.js";
import { Segments } from "../ui/Segments.js";

export function LanguageChoice() {
  return html`<${Segments} label=${t("Language")} options=${{ en: "English", "zh-CN": "简体中文" }} value=${LANGUAGE} onChange=${switchLanguage} />`;
}
