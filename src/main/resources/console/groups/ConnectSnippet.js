import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useState } from "../lib/hooks.js";
import { Segments } from "../ui/Segments.js";
import { Snippet } from "../ui/Snippet.js";

/** @param {{group: string}} props */
export function ConnectSnippet({ group }) {
  const [kind, setKind] = useState("command");
  const url = new URL(".", location.href).href.replace(/\/$/, "");
  /** @type {Record<string, string[]>} */
  const snippets = {
    command: [
      "export CARILLON_GROUP_TOKEN=TOKEN",
      `java -jar carillon.jar executor --scheduler ${url} --group ${group}`,
    ],
    spring: [`carillon.scheduler=${url}`, `carillon.group=${group}`, "carillon.group-token=TOKEN"],
    vertx: [
      `var config = new JsonObject().put("scheduler", "${url}").put("group", "${group}")`,
      '        .put("token", System.getenv("CARILLON_GROUP_TOKEN")).put("port", 9999);',
      "vertx.deployVerticle(new ExecutorVerticle(config)",
      '        .blockingHandler("hello", run -> run.log("Hello, {}", run.jobParam())));',
    ],
    xxl: [`xxl.job.admin.addresses=${url}`, `xxl.job.executor.appname=${group}`, "xxl.job.accessToken=TOKEN"],
  };
  return html`
    <${Segments} label=${t("Kind")} options=${{ command: t("Command line"), spring: "Spring Boot", vertx: "Vert.x", xxl: "XXL-JOB" }} value=${kind} onChange=${setKind} />
    <${Snippet} text=${snippets[kind].join("\n")} />
    <p class="hint">${t("TOKEN is the group's token. It is shown once, when the group is created or the token is rotated.")}</p>`;
}
