import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { readAll, useLoader } from "../core/resource.js";
import { pathOf } from "../core/router.js";
import { may, mayEdit } from "../core/session.js";
import { useRef } from "../lib/hooks.js";
import { Button } from "../ui/Button.js";
import { Empty } from "../ui/Empty.js";
import { whenLoaded } from "../ui/loaded.js";
import { Page } from "../ui/Page.js";
import { EditorForm, settingsOf } from "./EditorForm.js";

/**
 * Loads the job or flow to edit, or the one to start a new one from.
 * @param {{collection: string, id?: string, query: Query, blank: object, newTitle: string, listTitle: string, sections: (form: Form<Partial<Scheduled>>) => Content}} props
 */
export function EditorPage({ collection, id, query, blank, newTitle, listTitle, sections }) {
  const source = id ?? query.copy;
  const start = useLoader(
    `${collection}/${source}`,
    async (signal) => {
      /** @type {Group[]} */
      const all = await readAll("/groups", signal);
      /** @type {Scheduled | undefined} */
      const stored = source ? await api.get(pathOf`/${collection}/${source}`, undefined, signal) : undefined;
      return { all, stored };
    },
    0,
  );
  // An editor that is open stays open if the right is taken away, so that what was typed can still be copied.
  const opened = useRef(false);
  return whenLoaded(start, ({ all, stored }) => {
    const groups = all.map(({ name }) => name).filter((name) => may("editor", name));
    if (start.stale) return null;
    if (!opened.current && !may("editor", id && stored?.group))
      return html`<${Empty} icon="ban" title=${t("Your role does not allow this")} hint=${t("Ask an administrator for the editor role.")} />`;
    if (!opened.current && stored && !mayEdit({ ...stored, group: id ? stored.group : groups[0] }))
      return html`<${Empty} icon="ban" title=${t("Your role does not allow this")} hint=${t("Ask an administrator for the right to write scripts.")} />`;
    if (!opened.current && !groups.length)
      return html`<${Empty} icon="server" title=${t("No groups yet")} hint=${t("Every job and flow belongs to a group.")}><${Button} kind="primary" label=${t("Go to groups")} href="#/groups" /><//>`;
    opened.current = true;
    const initial = stored
      ? { ...settingsOf(stored), ...(id ? {} : { name: `${stored.name}-copy`, enabled: stored.enabled }) }
      : { ...blank, group: query.group ?? groups[0], enabled: true };
    return html`
      <${Page} title=${id ? t("Edit {name}", { name: stored?.name ?? "" }) : newTitle} parent=${id ? [stored?.name, `#/${collection}/${id}`] : [listTitle, `#/${collection}`]}>
        <${EditorForm} collection=${collection} stored=${id ? stored : undefined} initial=${initial} groups=${groups} sections=${sections} />
      <//>`;
  });
}
