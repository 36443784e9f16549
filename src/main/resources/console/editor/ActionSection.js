import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { mayWriteScripts } from "../core/session.js";
import { LANGUAGE_WORDS } from "../core/words.js";
import { useExecutors } from "../groups/NoExecutor.js";
import { useRef } from "../lib/hooks.js";
import { Card } from "../ui/Card.js";
import { CodeEditor } from "../ui/CodeEditor.js";
import { Field } from "../ui/Field.js";
import { Segments } from "../ui/Segments.js";

/** @param {{form: Form<Partial<Job>>}} props */
export function ActionSection({ form }) {
  const { group = "", handler, script } = form.value;
  const executors = useExecutors(group);
  const handlers = [...new Set(executors.flatMap((executor) => executor.handlers))].sort();
  // Switching kind and back must not lose what was typed.
  const setAside = useRef({ handler, script: script ?? { language: "shell", source: "" } }).current;
  const switchTo = (/** @type {string} */ kind) => {
    Object.assign(setAside, script ? { script } : { handler });
    form.set("handler", kind === "handler" ? setAside.handler : undefined);
    form.set("script", kind === "script" ? setAside.script : undefined);
    form.set("scriptNote", undefined);
  };
  const unknown = handler && handlers.length > 0 && !handlers.some((name) => name.startsWith(handler));
  const hint = unknown
    ? t("No live executor offers this handler.")
    : handlers.length
      ? t("Offered by live executors: {names}", { names: handlers.slice(0, 8).join(", ") })
      : t("The name that your code registers.");
  const paramHint =
    ["http", "httpJobHandler"].includes(handler ?? "") && form.value.param?.includes("***")
      ? t("*** keeps a saved credential while the scheme, host and port stay the same. An empty value removes it.")
      : t("Viewers can read this. For a password write {reference}, which the executor fills in.", {
          reference: `\${secret:NAME}`,
        });
  const kinds =
    mayWriteScripts(group) &&
    html`<${Segments} label=${t("What to run")} options=${{ handler: t("Handler"), script: t("Script") }} value=${script ? "script" : "handler"} onChange=${switchTo} />`;
  const source = () =>
    html`<${CodeEditor} value=${script?.source ?? ""} language=${script?.language} label=${t("Source")} onChange=${(/** @type {string} */ text) => form.set("script.source", text)} />`;
  return html`
    <${Card} title=${t("What to run")} actions=${kinds}>
      ${
        script
          ? html`
          <div class="fields">
            <${Field} form=${form} name="script.language" label=${t("Language")} options=${LANGUAGE_WORDS} />
            <${Field} form=${form} name="scriptNote" label=${t("Note for this version")} placeholder=${t("Optional")} />
          </div>
          <${Field} form=${form} name="script.source" label=${t("Source")} control=${source} hint=${t("Earlier versions, their differences and roll-back are on the job's Script tab.")} />`
          : html`<${Field} form=${form} name="handler" label=${t("Handler")} mono required suggestions=${handlers} hint=${hint} />`
      }
      <${Field} form=${form} name="param" type="textarea" mono label=${t("Parameter")} placeholder=${t("Optional")} hint=${paramHint} />
    <//>`;
}
