import { silentSince } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { liveUpdates } from "../core/preferences.js";
import { refreshAll } from "../core/resource.js";
import { Icon } from "./Icon.js";

export function LiveToggle() {
  const live = liveUpdates.use();
  const [tone, label] = silentSince.use() ? ["bad", t("Offline")] : ["good", t("Live")];
  const toggle = () => {
    liveUpdates.set(!live);
    if (!live) refreshAll();
  };
  return html`
    <button type="button" class="button plain live" aria-pressed=${live} title=${t("Pause or resume live updates")} onClick=${toggle}>
      ${live ? html`<span class="dot ${tone}"></span>${label}` : html`<${Icon} name="pause" />${t("Updates paused")}`}
    </button>`;
}
