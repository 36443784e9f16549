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
        value,
        theme: "carillon",
        lineNumbers: true,
        readOnly: !onChange,
        screenReaderLabel: label,
        extraKeys: { Tab: false, "Shift-Tab": false },
      });
      editor.current.on("change", (source) => notify.current?.(source.getValue()));
    }
    editor.current.setOption("mode", MODES[library.data] ?? "text/plain");
  }, [library.data]);
  useEffect(() => {
    // While somebody types, the editor is ahead of `value`, and must not be set back to it.
    if (!onChange) editor.current?.setValue(value);
  }, [library.data, value]);
  return html`${library.error && html`<${Notice} tone="bad">${library.error.message}<//>`}<div class="code-editor" ref=${host}></div>`;
}
