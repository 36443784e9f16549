import { html } from "../core/html.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

/** @type {Record<string, string>} */
const STROKES = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  clock: `${RING}M12 7.5V12l3 2`,
  hourglass: "M6 4h12M6 20h12M8 4v3l8 10v3M16 4v3L8 17v3",
  spinner: "M12 4a8 8 0 1 1-8 8",
  stop: "M6.5 6.5h11v11h-11z",
  warning: "M12 4L2.5 20h19zM12 10v4.5M12 17.2v.1",
  skip: "M6 6l8 6-8 6zM18 6v12",
  ban: `${RING}M5.7 5.7l12.6 12.6`,
  pause: "M8.5 5.5v13M15.5 5.5v13",
  play: "M7.5 5l11 7-11 7z",
  bolt: "M13 3L5 13.5h6L10.5 21 19 10h-6z",
  minus: "M6 12h12",
  plus: "M5 12h14M12 5v14",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c1-6.5 14-6.5 15 0",
  bell: "M4.5 17.5h15c-4-4-.5-13-7.5-13s-3.5 9-7.5 13zM10 20.5h4",
  overview: "M4 4h7v9H4zM15 4h5v5h-5zM4 17h7v3H4zM15 13h5v7h-5z",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  pulse: "M3 12h4l3-7.5 4 15 3-7.5h4",
  flow: "M3 9.5h5v5H3zM16 4h5v5h-5zM16 15h5v5h-5zM8 12h4M16 6.5h-4v11h4",
  server: "M4 4.5h16v6H4zM4 13.5h16v6H4zM7.5 7.5h.1M7.5 16.5h.1",
  calendar: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  lock: "M5.5 10.5h13v10h-13zM8.5 10.5V7a3.5 3.5 0 0 1 7 0v3.5M12 14.5v2",
  key: "M8 11.5a4.3 4.3 0 1 0 0 8.6 4.3 4.3 0 0 0 0-8.6zM11 12.7l8.5-8.5M16 8l3 3",
  book: "M5.5 3.5h13v17h-13zM9 8h6M9 12h6M9 16h3",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  again: "M19.5 13a7.5 7.5 0 1 1-2-6.2L20 9M20 4v5h-5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  menu: "M4 7h16M4 12h16M4 17h16",
  sliders: "M4 8h8M18 8h2M4 16h2M12 16h8M15 5v6M9 13v6",
  exit: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
};

/** @param {{name: string}} props */
export function Icon({ name }) {
  return html`<svg class="icon icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]} /></svg>`;
}
