/** @type {Record<string, [across: number, down: number]>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A key handler for a grid that is one stop for Tab: the arrow keys move among its cells.
 * @param {string} selector of the cells
 * @param {number} [columns] if a row is not simply as many cells as fit
 */
export const arrowsAmong = (selector, columns) => (/** @type {KeyboardEvent} */ event) => {
  const move = MOVES[event.key];
  if (!move || event.altKey || event.metaKey) return;
  event.preventDefault();
  const grid = /** @type {HTMLElement} */ (event.currentTarget);
  const cells = /** @type {HTMLElement[]} */ ([...grid.querySelectorAll(selector)]);
  const row = columns ?? cells.filter(({ offsetTop }) => offsetTop === cells[0].offsetTop).length;
  cells[cells.indexOf(/** @type {HTMLElement} */ (event.target)) + move[0] + move[1] * row]?.focus();
};
