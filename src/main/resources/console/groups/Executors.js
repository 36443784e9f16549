import { api } from "../core/api.js";
import { formatCount } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { pathOf, withQuery } from "../core/router.js";
import { may } from "../core/session.js";
import { Badge } from "../ui/Badge.js";
import { Button } from "../ui/Button.js";
import { Card } from "../ui/Card.js";
import { showDialog } from "../ui/Dialog.js";
import { Empty } from "../ui/Empty.js";
import { Field } from "../ui/Field.js";
import { Icon } from "../ui/Icon.js";
import { Time } from "../ui/Time.js";
import { dataTable } from "../ui/table.js";
import { labelPairs } from "./placement.js";

/**
 * A group's executors, and the addresses that are out of service with no executor there now.
 * @param {{group: Group}} props
 */
export function Executors({ group }) {
  const { name, executors, outOfService } = group;
  const markOf = (/** @type {string} */ address) => outOfService.find((mark) => mark.address === address);
  const absent = outOfService.filter((mark) => !executors.some(({ address }) => address === mark.address));
  const action = (/** @type {{address: string}} */ { address }) =>
    may("operator", name) &&
    (markOf(address)
      ? html`<${Button} label=${t("Put back in service")} onClick=${() => askToPutBack(name, address)} />`
      : html`<${Button} label=${t("Take out of service")} onClick=${() => askToTakeOut(name, address)} />`);
  const abilities = (/** @type {Executor} */ { handlers, scripts }) => html`
    <div class="cells">${handlers.map((handler) => html`<a class="chip mono" href=${withQuery("#/jobs", { group: name, handler })}>${handler}</a>`)}</div>
    ${scripts.length > 0 && html`<span class="sub">${t("Scripts")}: ${scripts.join(", ")}</span>`}`;
  const table = dataTable(executors, (executor) => executor.address, [
    [
      t("Address"),
      ({ address, kind, version, previousToken }) => html`
        <span class="name">${address}</span><span class="sub">${kind === "xxl_job" ? "XXL-JOB" : "Carillon"} ${version}</span>
        ${previousToken && warning(t("Uses the previous token"))}`,
      "lead",
    ],
    [
      t("State"),
      (executor) =>
        html`${stateOf(executor)}<span class="sub">${executor.noRunsBecause}</span><span class="sub">${markOf(executor.address)?.reason}</span>`,
    ],
    [t("Handlers"), abilities],
    [
      t("Labels"),
      ({ labels }) =>
        html`<div class="cells">${labelPairs(labels).map((pair) => html`<span class="chip mono">${pair}</span>`)}</div>`,
    ],
    [t("Load"), ({ load }) => (load === null ? "–" : formatCount(load)), "number"],
    [t("Last seen"), (executor) => html`<${Time} relative at=${executor.lastBeatAt} />`],
    ["", action],
  ]);
  return html`
    <${Card} flush title=${t("Executors")}>
      ${executors.length ? table : html`<${Empty} icon="server" title=${t("No executor")} hint=${t("Start one as shown below. It appears here within seconds.")} />`}
    <//>
    ${
      absent.length > 0 &&
      html`<${Card} flush title=${t("Out of service, and not connected")}>
        ${dataTable(absent, (mark) => mark.address, [
          [
            t("Address"),
            (mark) => html`<span class="name">${mark.address}</span><span class="sub">${mark.by}</span>`,
            "lead",
          ],
          [t("Reason"), (mark) => mark.reason || "–"],
          ["", action],
        ])}
      <//>`
    }`;
}

/** @param {string} text */
const warning = (text) => html`<span class="badge warn"><${Icon} name="warning" />${text}</span>`;

/** @param {Executor} executor */
function stateOf({ status, problem }) {
  if (status === "out_of_service") return warning(t("Out of service"));
  if (status === "unlisted") return warning(t("Not listed"));
  return html`<${Badge} state=${problem ? "offline" : status === "draining" ? "stopping" : "online"} />`;
}

/**
 * @param {string} group
 * @param {string} address
 */
function askToTakeOut(group, address) {
  showDialog({
    title: t("Take {address} out of service?", { address }),
    text: t("It finishes the runs that it has, and gets no new ones, even after a restart."),
    action: t("Take out of service"),
    body: (form) => html`<${Field} form=${form} name="reason" label=${t("Reason")} placeholder=${t("Optional")} />`,
    submit: (order) => api.post(pathOf`/groups/${group}/out-of-service`, { ...order, address }),
  });
}

/**
 * @param {string} group
 * @param {string} address
 */
function askToPutBack(group, address) {
  showDialog({
    title: t("Put {address} back in service?", { address }),
    action: t("Put back in service"),
    submit: () => api.post(pathOf`/groups/${group}/in-service`, { address }),
  });
}
