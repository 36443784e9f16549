import { t } from "./i18n.js";

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Runs a library that is no ES module, once, when a page first needs it.
 * @param {string} name
 */
export function loadLibrary(name) {
  const loaded =
    loading.get(name) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        loading.delete(name);
        reject(new Error(t("The scheduler cannot be reached.")));
      };
      document.head.append(
        Object.assign(document.createElement("script"), { src: `console/lib/${name}.js`, onload, onerror }),
      );
    });
  loading.set(name, loaded);
  return loaded;
}
