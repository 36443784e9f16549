import { html } from "../core/html.js";
import { useResource } from "../core/resource.js";
import { currentRoute, pathOf } from "../core/router.js";
import { whenLoaded } from "../ui/loaded.js";
import { FirePage } from "./FirePage.js";

/**
 * A run is shown within its fire.
 * @param {{id: string}} props
 */
export function RunPage({ id }) {
  /** @type {Resource<Run>} */
  const resource = useResource(pathOf`/runs/${id}`, 0);
  return whenLoaded(
    resource,
    (run) => html`<${FirePage} id=${run.fireId} query=${{ run: String(run.id), ...currentRoute.get().query }} />`,
  );
}
