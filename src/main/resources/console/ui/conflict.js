import { api, Problem } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { Diff } from "./Diff.js";
import { Notice } from "./Notice.js";

/**
 * Saves under the version that an edit started from. If somebody has changed the settings since, nothing is saved, and
 * their change comes back, to be shown before it is replaced.
 * @template R
 * @param {Edited} edited
 * @param {(version?: number) => Promise<R>} save
 * @returns {Promise<{saved: R} | {conflict: Conflict}>}
 */
export async function saveChecked({ path, stored, settingsOf = (whole) => whole }, save) {
  try {
    return { saved: await save(stored.version) };
  } catch (error) {
    /** @type {Edited["stored"]} */
    const theirs = Problem.from(error).status === 409 ? await api.get(path) : stored;
    if (theirs.version === stored.version) throw error;
    const [before, after] = [settingsOf(stored), settingsOf(theirs)];
    return JSON.stringify(before) === JSON.stringify(after)
      ? saveChecked({ path, stored: theirs, settingsOf }, save)
      : { conflict: { before, after, theirs } };
  }
}

/** @param {Conflict} conflict */
export const theirChange = ({ before, after }) => html`
  <${Notice}>${t("Nothing was saved. Somebody else made this change while you were editing. Saving anyway undoes it.")}<//>
  <${Diff} before=${before} after=${after} />`;
