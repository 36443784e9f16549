import { api } from "../core/api.js";
import { onText } from "../core/form.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames, useResource } from "../core/resource.js";
import { changeQuery, pathOf, withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { askToDelete } from "../ui/deletion.js";
import { Empty } from "../ui/Empty.js";
import { Field } from "../ui/Field.js";
import { optionList } from "../ui/options.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";

/** @param {string} group */
const eventsOf = (group) => pathOf`/groups/${group}/events`;

/**
 * @param {string} group
 * @param {Partial<FlowEvent>} [initial]
 */
export function askToPostEvent(group, initial) {
  showDialog({
    title: t("Post an event"),
    text: t("Steps of {group} that wait for it on this business date go on, now or later.", { group }),
    action: t("Post"),
    initial,
    body: (form) => html`
      <div class="fields">
        <${Field} form=${form} name="name" required label=${t("Event name")} />
        <${Field} form=${form} name="businessDate" type="date" required label=${t("Business date")} />
      </div>
      <${Field} form=${form} name="message" type="textarea" mono label=${t("Message")} placeholder=${t("Optional")} />`,
    async submit(event) {
      /** @type {{duplicate: boolean}} */
      const { duplicate } = await api.post(eventsOf(group), event);
      return duplicate ? t("The event was there already, and keeps its first message.") : t("Event posted");
    },
  });
}

/** @param {{query: Query}} props */
export function EventList({ query }) {
  const groups = useNames("/groups");
  const group = query.group ?? groups[0];
  /** @type {Resource<Listing<FlowEvent>>} */
  const events = useResource(group ? withQuery(eventsOf(group), { cursor: query.cursor, limit: 50 }) : null);
  const empty = html`<${Empty} icon="bell" title=${t("No events yet")} hint=${t("An event tells the steps that wait for it that something has happened for a business date.")} />`;
  if (!group) return html`<${Card}>${empty}<//>`;
  const operator = may("operator", group);
  const remove = (/** @type {FlowEvent} */ { id, name }) =>
    askToDelete(
      name,
      t("Steps that have had it keep it. Others wait until it is posted again."),
      `${eventsOf(group)}/${id}`,
    );
  return html`
    <${Card} flush>
      <div class="toolbar">
        <select aria-label=${t("Group")} value=${group} onChange=${onText((name) => changeQuery({ group: name, cursor: undefined }))}>${optionList(groups, group)}</select>
        ${operator && html`<${Button} icon="bell" label=${t("Post an event")} onClick=${() => askToPostEvent(group)} />`}
      </div>
      ${pagedList(events, empty, (items) =>
        dataTable(items, (event) => event.id, [
          [t("Event name"), (event) => html`<span class="name">${event.name}</span>`, "lead"],
          [t("Business date"), (event) => event.businessDate],
          [t("Posted"), (event) => html`<${Time} at=${event.postedAt} /><span class="sub">${event.postedBy}</span>`],
          [t("Message"), (event) => html`<span class="clip" title=${event.message}>${event.message}</span>`, "message"],
          [
            "",
            (event) =>
              operator &&
              html`<${Button} compact icon="trash" label=${t("Remove {name}", { name: event.name })} onClick=${() => remove(event)} />`,
            "actions",
          ],
        ]),
      )}
    <//>`;
}
