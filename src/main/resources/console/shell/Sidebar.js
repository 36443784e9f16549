import { signedIn } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { currentRoute } from "../core/router.js";
import { isAdministrator, signOut } from "../core/session.js";
import { useState } from "../lib/hooks.js";
import { Icon } from "../ui/Icon.js";
import { showPreferences } from "./Preferences.js";

/** @type {Record<string, string>} */
const SECTION_OF = { fires: "runs", "flow-runs": "flows" };

export function Sidebar() {
  const { path } = currentRoute.use();
  const [open, setOpen] = useState(false);

  const first = path.split("/")[1];
  /** @type {(section: string, icon: string, label: string) => Markup} */
  const link = (section, icon, label) =>
    html`<a href="#/${section}" aria-current=${section === (SECTION_OF[first] ?? first) ? "page" : undefined}><${Icon} name=${icon} />${label}</a>`;
  return html`
    <aside class="side"><div class="side-inner">
      <div class="side-top">
        <a class="brand" href="#/"><img src="console/icon.svg" alt="" width="26" height="26" />Carillon</a>
        <button type="button" class="button compact" aria-label=${t("Menu")} aria-expanded=${open} onClick=${() => setOpen(!open)}><${Icon} name="menu" /></button>
      </div>
      <nav class="menu ${open ? "open" : ""}" aria-label=${t("Menu")} onClick=${() => setOpen(false)}>
        ${link("", "overview", t("Overview"))}
        ${link("jobs", "list", t("Jobs"))}
        ${link("runs", "pulse", t("Runs"))}
        ${link("flows", "flow", t("Flows"))}
        ${link("alerts", "bell", t("Alerts"))}
        <hr />
        ${link("groups", "server", t("Groups"))}
        ${link("resources", "lock", t("Resources"))}
        ${link("calendars", "calendar", t("Calendars"))}
        ${isAdministrator() && link("users", "user", t("Users"))}
        ${(isAdministrator() || signedIn.get()?.kind === "user") && link("tokens", "key", t("API tokens"))}
        ${isAdministrator() && link("audit", "book", t("Audit"))}
        <span class="grow"></span>
        <hr />
        <button type="button" onClick=${showPreferences}><${Icon} name="sliders" />${t("Preferences")}</button>
        <button type="button" name="sign-out" onClick=${signOut}><${Icon} name="exit" /><span>${t("Sign out")}<span class="sub">${signedIn.get()?.name}</span></span></button>
      </nav>
    </div></aside>`;
}
