import { html } from "./core/html.js";
import { LANGUAGE } from "./core/i18n.js";
import { applyTheme } from "./core/preferences.js";
import { render } from "./lib/preact.js";
import { App } from "./shell/App.js";

applyTheme();
document.documentElement.lang = LANGUAGE;
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
