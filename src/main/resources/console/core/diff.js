/** Past this many comparisons, the changed middle is shown as removed and added whole. */
const MAX_CELLS = 4_000_000;

/** @typedef {{mark: " " | "+" | "-", text: string}} DiffLine */

/**
 * @param {DiffLine["mark"]} mark
 * @param {string[]} lines
 */
const marked = (mark, lines) => lines.map((text) => ({ mark, text }));

/**
 * The lines of both texts in order, by their longest common subsequence.
 * @param {string} before
 * @param {string} after
 * @returns {DiffLine[]}
 */
export function diffLines(before, after) {
  const a = before ? before.split(/\r?\n/) : [];
  const b = after ? after.split(/\r?\n/) : [];
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [
    ...marked(" ", a.slice(0, head)),
    ...middle(a.slice(head, a.length - tail), b.slice(head, b.length - tail)),
    ...marked(" ", a.slice(a.length - tail)),
  ];
}

/**
 * @param {string[]} a
 * @param {string[]} b
 */
function middle(a, b) {
  /** @type {DiffLine[]} */
  const lines = [];
  let i = 0;
  let j = 0;
  if (a.length * b.length <= MAX_CELLS) {
    const width = b.length + 1;
    const common = new Uint16Array((a.length + 1) * width);
    for (let x = a.length - 1; x >= 0; x--) {
      for (let y = b.length - 1; y >= 0; y--) {
        const cell = x * width + y;
        common[cell] = a[x] === b[y] ? common[cell + width + 1] + 1 : Math.max(common[cell + width], common[cell + 1]);
      }
    }
    while (i < a.length && j < b.length) {
      if (a[i] === b[j]) {
        lines.push({ mark: " ", text: a[i++] });
        j++;
      } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) lines.push({ mark: "-", text: a[i++] });
      else lines.push({ mark: "+", text: b[j++] });
    }
  }
  return [...lines, ...marked("-", a.slice(i)), ...marked("+", b.slice(j))];
}
