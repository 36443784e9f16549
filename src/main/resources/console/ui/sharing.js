import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { may } from "../core/session.js";
import { Notice } from "./Notice.js";

/** @typedef {{mayEditUsers?: boolean}} Shared what jobs of several groups may use, such as a calendar */

/** @param {Shared} shared */
export const mayChange = ({ mayEditUsers = true }) => may("editor") && mayEditUsers;

/**
 * Tells an editor why there is nothing to edit it with.
 * @param {Shared} shared
 */
export const whyReadOnly = (shared) =>
  may("editor") &&
  !mayChange(shared) &&
  html`<${Notice} tone="quiet">${t("You cannot change it, because a group in which you are no editor uses it.")}<//>`;
