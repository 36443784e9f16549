/** Colour and cursor codes, and titles and links, which end with a bell or a backslash. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const ESCAPES = /\x1b(?:\[([\d;:?]*)([@-~])|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])/g;

/** Bright enough for the viewer's dark ground. The bright colours of a terminal look the same. */
const COLOURS = ["#7a849b", "#ff8080", "#7ddc9a", "#f1c068", "#82aaff", "#d89cf6", "#6fd6e0", "#ffffff"];

/** @typedef {{color?: string, fontWeight?: string}} Look */

/** @param {number} index in a terminal's table of 256 colours */
function indexedColour(index) {
  if (index < 16) return COLOURS[index % 8];
  const cube = [36, 6, 1].map((step) => 95 + 32 * (Math.floor((index - 16) / step) % 6));
  return `rgb(${index < 232 ? cube : Array(3).fill(130 + 5 * (index - 232))})`;
}

/**
 * @param {Look} before
 * @param {string} parameters of a code that sets the look. Backgrounds and effects other than bold are passed over.
 */
function restyled(before, parameters) {
  let look = before;
  const codes = parameters.split(/[;:]/).map(Number);
  while (codes.length) {
    const code = codes.shift() ?? 0;
    if (code === 0) look = {};
    else if (code === 1 || code === 22) look = { ...look, fontWeight: code === 1 ? "bold" : undefined };
    else if (code === 38 || code === 48) {
      const color = codes.shift() === 5 ? indexedColour(codes.shift() ?? 0) : `rgb(${codes.splice(0, 3)})`;
      if (code === 38) look = { ...look, color };
    } else if ([3, 9].includes(Math.floor(code / 10))) look = { ...look, color: COLOURS[code % 10] };
  }
  return look;
}

/**
 * Text without its codes, in pieces of one look each, and the look that the next text starts with.
 * @param {string} text
 * @param {Look} first
 */
export function styledPieces(text, first) {
  const pieces = [];
  let look = first;
  let at = 0;
  for (const code of text.matchAll(ESCAPES)) {
    pieces.push({ text: text.slice(at, code.index), look });
    if (code[2] === "m") look = restyled(look, code[1]);
    at = code.index + code[0].length;
  }
  return { pieces: [...pieces, { text: text.slice(at), look }].filter((piece) => piece.text), look };
}

/**
 * Where the part of a line starts that a terminal would leave on show: after the last carriage return with text behind it.
 * @param {string} line
 */
export function lastRedraw(line) {
  for (let end = line.length; end > 0; ) {
    const start = line.lastIndexOf("\r", end - 1) + 1;
    if (line.slice(start, end).replace(ESCAPES, "").trim()) return start;
    end = start - 1;
  }
  return 0;
}
