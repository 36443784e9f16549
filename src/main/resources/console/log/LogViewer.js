import { callApi } from "../core/api.js";
import { saveFile } from "../core/files.js";
import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { isLive } from "../core/states.js";
import { useState } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { Icon } from "../ui/Icon.js";
import { Notice } from "../ui/Notice.js";
import { showFailure } from "../ui/Toasts.js";
import { LogLines } from "./LogLines.js";
import { PAGE_BYTES } from "./pages.js";
import { useLogReading } from "./reading.js";
import { logTitle } from "./shownRun.js";

const megabytes = (/** @type {number} */ bytes) => (bytes / 2 ** 20).toFixed(1);

/** @param {{run: Run}} props */
export function LogViewer({ run }) {
  const [runId, live] = [run.id, isLive(run.state)];
  const log = useLogReading(runId, live);
  const [needle, setNeedle] = useState("");
  const { stretch } = log;
  const search = (/** @type {Event} */ event) => {
    event.preventDefault();
    // Enter may come before the page has been drawn again with what was typed.
    log.findNext(String(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("needle")));
  };
  const download = async () =>
    saveFile(`run-${runId}.log`, await (await callApi("GET", `/runs/${runId}/log`, { accept: "text/plain" })).blob());
  const actions = html`
    <small role="status">${log.searching ? t("Searching…") : log.note}</small>
    <form class="search" role="search" onSubmit=${search}>
      <${Icon} name="search" />
      <input type="search" name="needle" maxlength="200" aria-label=${t("Search the log, then press Enter")} placeholder=${t("Search the log, then press Enter")} value=${needle} onInput=${onText(setNeedle)} />
    </form>
    ${live && html`<label><input type="checkbox" checked=${log.follow} onChange=${() => (log.follow ? log.setFollow(false) : log.goTo(-PAGE_BYTES))} /> ${t("Follow")}</label>`}
    <${Button} icon="download" label=${t("Download")} disabled=${!stretch?.text} onClick=${() => download().catch(showFailure)} />`;
  const pager =
    stretch &&
    (stretch.start > 0 || stretch.end < stretch.size) &&
    html`
    <div class="toolbar">
      <${Button} label=${t("Start|of a log")} disabled=${stretch.start === 0} onClick=${() => log.goTo(0)} />
      <${Button} label=${t("Earlier")} disabled=${stretch.start === 0} onClick=${() => log.goTo(Math.max(0, stretch.start - PAGE_BYTES))} />
      <${Button} label=${t("Later")} disabled=${stretch.end >= stretch.size} onClick=${() => log.goTo(stretch.end)} />
      <${Button} label=${t("End|of a log")} disabled=${stretch.end >= stretch.size} onClick=${() => log.goTo(-PAGE_BYTES)} />
      <small>${t("Showing {from} to {to} of {size} MB", { from: megabytes(stretch.start), to: megabytes(stretch.end), size: megabytes(stretch.size) })}</small>
    </div>`;
  const nothing = !stretch
    ? t("Loading")
    : live
      ? t("Nothing has been logged yet.")
      : t("Nothing was logged, or the executor that has the log cannot be reached.");
  return html`
    <${Card} flush title=${logTitle(run)} actions=${actions}>
      ${log.error && html`<${Notice} tone="bad">${log.error.message}<//>`}
      ${stretch?.source === "tail" && html`<${Notice}>${t("The executor no longer has this log. This is its end, which came with the result.")}<//>`}
      ${pager}
      ${
        stretch?.text
          ? html`<${LogLines} text=${stretch.text} numbered=${stretch.start === 0} needle=${needle} match=${log.match} start=${stretch.start} follow=${log.follow} onLeaveEnd=${() => log.setFollow(false)} />`
          : html`<div class="log"><p class="log-note">${nothing}</p></div>`
      }
    <//>`;
}
