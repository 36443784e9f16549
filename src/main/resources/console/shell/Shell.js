import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { displayZone, liveUpdates } from "../core/preferences.js";

import { currentRoute } from "../core/router.js";
import { useCurrentRights } from "../core/session.js";
import { useEffect, useLayoutEffect, useRef } from "../lib/hooks.js";

import { Button } from "../ui/Button.js";
import { Dialog, openDialog } from "../ui/Dialog.js";
import { Toasts } from "../ui/Toasts.js";
import { Banners } from "./Banners.js";
import { Outlet } from "./Outlet.js";
import { Sidebar } from "./Sidebar.js";

/** Everything around a page, for somebody who is signed in. */
export function Shell() {
  const { path } = currentRoute.use();
  const dialog = openDialog.use();
  const zone = displayZone.use();
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  useCurrentRights();
  const focusMain = () => main.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    focusMain();
    // Not every page has the switch that would turn them on again.
    liveUpdates.set(true);
    return () => openDialog.set(null);
  }, [path]);

  // A dialog hands the focus back to what opened it, which its action may have removed.
  useEffect(() => {
    if (!dialog && document.activeElement === document.body) focusMain();
  }, [dialog]);
  return html`
    <div class="shell">
      <${Button} kind="skip" label=${t("Skip to content")} onClick=${focusMain} />
      <${Sidebar} />
      <main ref=${main} tabindex="-1">
        <${Banners} />
        <${Outlet} key=${path} path=${path} zone=${zone} />
      </main>
    </div>
    ${dialog && html`<${Dialog} key=${dialog.id} spec=${dialog} />`}
    <${Toasts} />`;
}
