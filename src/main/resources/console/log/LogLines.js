import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../lib/hooks.js";
import { needlePattern } from "./pages.js";
import { lastRedraw, styledPieces } from "./terminal.js";

/** As in code.css. */
const ROW_PX = 20;
const ROWS_DRAWN = 80;
const LONGEST_ROW = 2000;

/**
 * Where each row starts, the look that it starts with, and the number of its line; 0 for the continuation of a very long line.
 * @param {string} text
 */
function rowsOf(text) {
  const rows = [];
  /** @type {import("./terminal.js").Look} */
  let look = {};
  for (let at = 0, line = 1; at < text.length; line++) {
    const end = text.indexOf("\n", at) + 1 || text.length;
    const shown = at + lastRedraw(text.slice(at, end));
    look = styledPieces(text.slice(at, shown), look).look;
    for (let from = shown; from < end; from += LONGEST_ROW) {
      const to = Math.min(end, from + LONGEST_ROW);
      rows.push({ from, to, look, line: from === shown ? line : 0 });
      look = styledPieces(text.slice(from, to), look).look;
    }
    at = end;
  }
  return rows;
}

/**
 * Draws only the rows in view.
 * @param {{text: string, start: number, numbered: boolean, needle: string, match?: number, follow: boolean, onLeaveEnd: () => void}} props
 */
export function LogLines({ text, start, numbered, needle, match, follow, onLeaveEnd }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [top, setTop] = useState(0);
  const rows = useMemo(() => rowsOf(text), [text]);
  const matched = match === undefined ? -1 : rows.findIndex(({ to }) => to > match);
  const first = Math.max(0, Math.min(rows.length - ROWS_DRAWN, Math.floor(top / ROW_PX) - ROWS_DRAWN / 4));
  // The last rows may bring a scroll bar with them, which takes room from the end.
  useLayoutEffect(() => {
    if (follow) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [rows, follow, first]);
  useLayoutEffect(() => {
    if (matched >= 0) box.current?.scrollTo({ top: (matched - 8) * ROW_PX });
  }, [match, start]);
  // The match's row is drawn only after the scroll above, so this waits for its mark to appear.
  const revealed = useRef("");
  useLayoutEffect(() => {
    if (!needle || matched < 0 || revealed.current === `${start} ${match}`) return;
    const earlier = text.slice(rows[matched].from, match).match(needlePattern(needle))?.length ?? 0;
    const mark = box.current?.querySelectorAll("[aria-current] mark")[earlier]?.getBoundingClientRect();
    if (!mark || !box.current) return;
    revealed.current = `${start} ${match}`;
    box.current.scrollIntoView({ block: "nearest" });
    const left = box.current.scrollLeft + mark.left - box.current.getBoundingClientRect().left;
    box.current.scrollTo({
      left: left + mark.width < box.current.clientWidth ? 0 : left - box.current.clientWidth / 2,
    });
  });
  const marked = (/** @type {string} */ piece) =>
    needle ? piece.split(needlePattern(needle)).map((part, n) => (n % 2 ? html`<mark>${part}</mark>` : part)) : piece;
  const onScroll = () => {
    const { scrollTop, scrollHeight, clientHeight } = /** @type {HTMLElement} */ (box.current);
    if (follow && scrollTop < top && scrollTop + clientHeight < scrollHeight - ROW_PX) onLeaveEnd();
    setTop(scrollTop);
  };
  const drawn = rows.slice(first, first + ROWS_DRAWN).map(({ from, to, look, line }, i) => {
    const row = text.slice(from, to).replace(/[\r\n]/g, "");
    const parts = styledPieces(row, look).pieces.map(
      (piece) => html`<span style=${piece.look}>${marked(piece.text)}</span>`,
    );
    return html`<div class="log-line" key=${from} data-number=${(numbered && line) || ""} aria-current=${needle && first + i === matched ? "true" : undefined}>${parts}</div>`;
  });
  return html`
    <div class="log" ref=${box} role="region" aria-label=${t("Log")} tabindex="0" onScroll=${onScroll}>
      <div class="log-lines" style=${{ height: rows.length * ROW_PX }}><div style=${{ height: first * ROW_PX }}></div>${drawn}</div>
    </div>`;
}
