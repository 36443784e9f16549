import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useResource } from "../core/resource.js";
import { withQuery } from "../core/router.js";
import { Button } from "../ui/Button.js";
import { showDialog } from "../ui/Dialog.js";
import { Empty } from "../ui/Empty.js";
import { Time } from "../ui/Time.js";
import { dataTable, pagedList } from "../ui/table.js";

/** @param {{cursor?: string}} props */
export function SessionList({ cursor }) {
  /** @type {Resource<Listing<OpenSession>>} */
  const sessions = useResource(withQuery("/sessions", { cursor }), 10_000);
  const end = (/** @type {OpenSession} */ { id, user }) =>
    showDialog({
      title: t("End this session of {name}?", { name: user }),
      action: t("Sign out"),
      danger: true,
      submit: () => api.delete(`/sessions/${id}`),
    });
  return pagedList(sessions, html`<${Empty} icon="user" title=${t("Nobody is signed in")} />`, (items) =>
    dataTable(items, (session) => session.id, [
      [t("User name"), (session) => html`<span class="name">${session.user}</span>`, "lead"],
      [t("Address"), (session) => session.address],
      [t("Browser"), (session) => html`<span class="clip" title=${session.agent}>${session.agent}</span>`],
      [t("Last seen"), (session) => html`<${Time} relative at=${session.seenAt} />`],
      [
        "",
        (session) =>
          session.current
            ? html`<span class="chip">${t("Current")}</span>`
            : html`<${Button} compact icon="exit" label=${t("Sign out")} onClick=${() => end(session)} />`,
        "actions",
      ],
    ]),
  );
}
