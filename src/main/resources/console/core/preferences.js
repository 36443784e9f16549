import { createStore } from "./store.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.addEventListener("change", applyTheme);

export const BROWSER_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const darkTheme = createStore(false);
export const displayZone = createStore(localStorage.getItem("carillon.zone") ?? BROWSER_ZONE);
export const liveUpdates = createStore(true);

export const chosenTheme = () => localStorage.getItem("carillon.theme") ?? "system";

export function applyTheme() {
  const dark = chosenTheme() === "system" ? systemDark.matches : chosenTheme() === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  darkTheme.set(dark);
}

/** @param {string} theme */
export function chooseTheme(theme) {
  localStorage.setItem("carillon.theme", theme);
  applyTheme();
}

/** @param {string} zone */
export function chooseZone(zone) {
  localStorage.setItem("carillon.zone", zone);
  displayZone.set(zone);
}
