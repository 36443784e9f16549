/** Fixed for the life of the page, so that modules can translate as they load. */
export const LANGUAGE =
  localStorage.getItem("carillon.language") ?? (navigator.language.startsWith("zh") ? "zh-CN" : "en");

/** @type {Record<string, string>} */
const translations = LANGUAGE === "zh-CN" ? (await import("../locale/zh-CN.js")).default : {};

/**
 * Translates English text, which must be a literal so that a test can find it. Words after `|` tell two meanings apart.
 * @param {string} english
 * @param {Record<string, string | number>} [values] for its `{name}` placeholders
 */
export function t(english, values = {}) {
  const text = translations[english] ?? inNumber(english.replace(/\|.*/, ""), values.count);
  return text.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString(LANGUAGE) ?? whole);
}

/**
 * Makes the plural that follows `{count}` a singular where the count is one.
 * @param {string} english
 * @param {unknown} count
 */
const inNumber = (english, count) =>
  count === 1 ? english.replace(/(?<=\{count\} \w+?)(ies|s)\b/, (ending) => (ending === "ies" ? "y" : "")) : english;

/** @param {string} language */
export function switchLanguage(language) {
  localStorage.setItem("carillon.language", language);
  location.reload();
}
