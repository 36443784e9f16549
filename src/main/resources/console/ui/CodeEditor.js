import { loadLibrary } from "../core/files.js";
import { html } from "../core/html.js";
import { useLoader } from "../core/resource.js";
import { useEffect, useRef } from "../lib/hooks.js";
import { Notice } from "./Notice.js";

/** @type {Record<string, string>} */
const MODES = {
  shell: "shell",
  python: "python",
  node: "javascript",
  nodejs: "javascript",
  powershell: "powershell",
  groovy: "groovy",
};

/**
 * A script editor. Tab moves the focus on, so the keyboard is never trapped.
 * @param {{value: string, language: string, label: string, onChange?: (source: string) => void}} props
 */
export function CodeEditor({ value, language, label, onChange }) {
  const host = useRef(/** @type {HTMLElement | null} */ (null));
  const editor = useRef(/** @type {import("codemirror").Editor | null} */ (null));
  const notify = useRef(onChange);
  notify.current = onChange;
  const mode = MODES[language];
  const library = useLoader(
    language,
    () =>
      loadLibrary("codemirror")
        .then(() => mode && loadLibrary(`mode-${mode}`))
        .then(() => language),
    0,
  );
  useEffect(() => {
    if (!library.data || !host.current) return;
    if (!editor.current) {
      editor.current = window.CodeMirror(host.current, {
        theme: "carillon",
        lineNumbers: true,
        readOnly: !onChange,
        screenReaderLabel: label,
        extraKeys: { Tab: false, "Shift-Tab": false },
      });
      editor.current.on(
        "change",
        (source, change) => change.origin === "setValue" || notify.current?.(source.getValue()),
      );
    }
    editor.current.setOption("mode", MODES[library.data] ?? "text/plain");
  }, [library.data]);
  useEffect(() => {
    if (editor.current?.getValue() !== value) editor.current?.setValue(value);
  }, [library.data, value]);
  return html`${library.error && html`<${Notice} tone="bad">${library.error.message}<//>`}<div class="code-editor" ref=${host}></div>`;
}
