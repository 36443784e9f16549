import { useEffect, useRef, useState } from "../lib/hooks.js";
import { Problem } from "./api.js";
import { t } from "./i18n.js";
import { unsavedWork } from "./router.js";

/** @param {string} path such as `steps[2].after` */
const keysOf = (path) => path.split(/[.[\]]+/).filter(Boolean);

/**
 * A copy with one value replaced. An object left with nothing in it is dropped, which is how the API spells "default".
 * @param {unknown} holder
 * @param {string[]} keys
 * @param {unknown} value
 * @returns {unknown}
 */
function replaced(holder, [key, ...rest], value) {
  if (key === undefined) return value;
  if (Array.isArray(holder))
    return holder.map((item, i) => (String(i) === key ? (replaced(item, rest, value) ?? {}) : item));
  const fields = /** @type {Record<string, unknown>} */ (holder ?? {});
  const copy = { ...fields, [key]: replaced(fields[key], rest, value) };
  if (copy[key] === undefined) delete copy[key];
  return Object.keys(copy).length ? copy : undefined;
}

/**
 * A document being edited. Fields are named by their path in it, which is also how the API names them in a refusal.
 * @template T
 * @param {T} initial
 * @returns {Form<T>}
 */
export function useForm(initial) {
  const [value, setValue] = useState(initial);
  // A password manager may fill a form and send it before it is drawn again.
  const latest = useRef(initial);
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  const [busy, setBusy] = useState(false);
  const [dirty, setDirty] = useState(false);
  const fields = useRef(/** @type {Set<string>} */ (new Set())).current;
  const culprit = [...fields]
    .filter((name) => `${problem?.field}.`.replaceAll("[", ".").startsWith(`${name.replaceAll("[", ".")}.`))
    .sort((a, b) => b.length - a.length)[0];
  return {
    value,
    problem,
    busy,
    dirty,
    fields,
    culprit,
    get: (path) => keysOf(path).reduce((holder, key) => Object(holder)[key], /** @type {unknown} */ (value)),
    set(path, next) {
      latest.current = /** @type {T} */ (replaced(latest.current, keysOf(path), next) ?? {});
      setValue(latest.current);
      setDirty(true);
      if (path === culprit) setProblem(null);
    },
    submit: (send) => async (event) => {
      event.preventDefault();
      if (busy) return;
      setBusy(true);
      setProblem(null);
      await send(latest.current).catch((error) => setProblem(Problem.from(error)));
      setBusy(false);
    },
  };
}

/**
 * Asks before the page is left with changes that were not saved.
 * @param {{dirty: boolean, busy: boolean}} form
 */
export function useLeaveGuard({ dirty, busy }) {
  const question = busy
    ? t("Your changes are being saved, and leaving does not stop that. Leave?")
    : t("Leave without saving your changes?");
  useEffect(() => {
    unsavedWork.set(dirty ? question : "");
    return () => unsavedWork.set("");
  }, [dirty, question]);
}

/** @param {Event} event */
const typedText = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/**
 * An event handler that passes on what the control holds.
 * @param {(text: string) => void} take
 */
export const onText = (take) => (/** @type {Event} */ event) => take(typedText(event));
