import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Diff } from "../ui/Diff.js";
import { Notice } from "../ui/Notice.js";
import { Time } from "../ui/Time.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";
import { ACTION_WORDS } from "./actions.js";

/** @type {Record<string, string>} */
const SECRET_WORDS = { url: t("URL changed"), secret: t("Signing secret changed"), password: t("Password changed") };

/**
 * Settings as people know them: without the ids that the line also gives by name, and a script by when it was saved.
 * @param {unknown} settings
 */
function readable(settings) {
  if (!settings) return settings;
  const { groupId, childIds, changedSecrets: _, script, ...shown } = Object(settings);
  return {
    ...shown,
    ...(!shown.group && { groupId }),
    ...(!shown.children && childIds?.length && { childIds }),
    script: script?.version ? { language: script.language, saved: formatInstant(script.version) } : script,
  };
}

/** @type {Record<string, string>} */
const OBJECT_WORDS = {
  job: t("Job"),
  flow: t("Flow"),
  "flow-run": t("Flow run"),
  run: t("Run"),
  fire: t("Fire"),
  event: t("Event"),
  group: t("Group"),
  calendar: t("Calendar"),
  resource: t("Resource"),
  alert: t("Alert"),
  "alert-channel": t("Channel"),
  user: t("User"),
  token: t("API token"),
  job_file: t("Job file"),
  cluster: t("The scheduler"),
};

/**
 * The kind of an object such as `job/12`, with its number if it has one.
 * @param {AuditLine} line
 */
function objectWords({ object, name }) {
  const [kind, id = ""] = object.split("/");
  return kind in OBJECT_WORDS ? `${OBJECT_WORDS[kind]}${/^\d+$/.test(id) && id !== name ? ` #${id}` : ""}` : object;
}

/** @param {AuditLine} line */
function showChange({ action, name, who, at, before, after }) {
  /** @type {string[]} */
  const secrets = Object(after).changedSecrets ?? [];
  const [was, is] = [readable(before), readable(after)];
  const onlySecrets = secrets.length > 0 && JSON.stringify(was) === JSON.stringify(is);
  showDialog({
    title: `${ACTION_WORDS[action] ?? action} · ${name}`,
    text: `${who} · ${formatInstant(at)}`,
    wide: true,
    body: () => html`
      ${secrets.map((field) => html`<${Notice} tone="quiet">${SECRET_WORDS[field] ?? field}<//>`)}
      ${!onlySecrets && html`<${Diff} before=${was} after=${is} />`}`,
  });
}

/** @param {{query: Query}} props */
export function AuditList({ query: { q, who, action, object, group, from, to, cursor } }) {
  /** @type {Resource<Listing<AuditLine>>} */
  const lines = useResource(withQuery("/audit", { q, who, action, object, group, from, to, cursor, limit: 50 }), 5000);
  return pagedList(lines, nothingMatches(), (items) =>
    dataTable(items, (line) => line.id, [
      [t("Time"), (line) => html`<${Time} at=${line.at} />`, "tight"],
      [t("Who"), (line) => line.who],
      [t("Action"), (line) => html`<span class="chip">${ACTION_WORDS[line.action] ?? line.action}</span>`],
      [t("Object"), (line) => html`<span class="name">${line.name}</span> <small>${objectWords(line)}</small>`],
      [t("Group"), (line) => line.group && groupLink(line.group)],
      [
        "",
        (line) =>
          Boolean(line.before || line.after) &&
          html`<${Button} kind="plain" label=${t("Details")} onClick=${() => showChange(line)} />`,
        "actions",
      ],
    ]),
  );
}
