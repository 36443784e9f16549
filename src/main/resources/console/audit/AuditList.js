import { formatInstant } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { groupLink } from "../core/links.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Diff } from "../ui/Diff.js";
import { Time } from "../ui/Time.js";
import { dataTable, nothingMatches, pagedList } from "../ui/table.js";

/** @param {AuditLine} line */
function showChange({ action, name, who, at, before, after }) {
  showDialog({
    title: `${action} · ${name}`,
    text: `${who} · ${formatInstant(at)}`,
    wide: true,
    body: () => html`<${Diff} before=${before} after=${after} />`,
  });
}

/** @param {{query: Query}} props */
export function AuditList({ query: { who, action, object, group, cursor } }) {
  /** @type {Resource<Listing<AuditLine>>} */
  const lines = useResource(withQuery("/audit", { who, action, object, group, cursor, limit: 50 }), 5000);
  return pagedList(lines, nothingMatches(), (items) =>
    dataTable(items, (line) => line.id, [
      [t("Time"), (line) => html`<${Time} at=${line.at} />`, "tight"],
      [t("Who"), (line) => line.who],
      [t("Action"), (line) => html`<span class="chip mono">${line.action}</span>`],
      [t("Object"), (line) => html`<span class="name">${line.name}</span> <small>${line.object}</small>`],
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
