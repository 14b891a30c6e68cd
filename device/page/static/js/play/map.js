// The one map view of all the games. Options that name a cell or a side can be tapped on it.

import { sheet } from "../dialogs.js";
import { button, fill, h, refill, svg, typeset } from "../dom.js";
import { optionButton } from "./answers.js";
import { between, bounds, GRIDS, pathThrough } from "./grids.js";
import { colourKey } from "./hatching.js";
import { describe, drawGround, drawPieces } from "./map-drawing.js";

const DENSE_CELLS = 150;
const FINGER_PX = 30;
const LARGEST_CELL_PX = 130;
const SMALLEST_SPAN = 3;
const MARKS_EXPLAINED =
  "Tap a dashed tile or a round mark to answer, and any other tile to read what is on it. Friends are round and foes are diamonds. " +
  "A gap in a wall is a doorway, a bar is a shut door, and a dashed bar is a secret one. The dotted arrow is the last move that the device worked out.";

function target(grid, sideRadius, options, pick, ticked) {
  const { cell, side, area } = options[0];
  const choose = async () => {
    const list = (close) => h("div.options", null, options.map((option) => optionButton(option, () => close(option))));
    const chosen = options.length === 1 ? options[0] : await sheet("Which?", list);
    if (chosen) await pick(chosen);
  };
  const centre = grid.centre(cell);
  const on = options.some(({ id }) => ticked?.includes(id));
  const attributes = {
    role: "button",
    tabindex: 0,
    class: options.every(({ warning }) => warning) && "forbidden",
    "aria-label": options.map(({ label }) => label).join(", "),
    "aria-pressed": ticked && on,
    "data-key": `${cell} ${side}`,
    onclick: choose,
    onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choose()),
  };
  const [x, y] = side === null ? centre : between(...grid.side(cell, side), 0.5);
  const inset = (one) => `${pathThrough(grid.outline(one).map((corner) => between(grid.centre(one), corner, area.length ? 1 : 0.86)))}Z`;
  const shape = side === null ? svg("path", { d: (area.length ? area : [cell]).map(inset).join("") }) : svg("circle", { cx: x, cy: y, r: sideRadius });
  return svg("g.target", attributes, shape, on && svg("path.tick", { d: `M${x - 0.1} ${y}l.07 .08l.13 -.16` }));
}

export function mapPanel({ whole = false } = {}) {
  const [ground, targets, pieces, key] = [svg("g"), svg("g"), svg("g.above"), h("ul.key")];
  const drawing = svg("svg", { role: "group", "aria-label": "Map" }, ground, targets, pieces);
  const frame = h("div.frame", null, drawing);
  const [reason, detail] = [h("p.reason"), h("p.note", { "aria-live": "polite" })];
  const zoomer = button("Zoom", () => ((zoomed = !isZoomed()), place()), { class: ["small", "switch"] });
  const legend = !whole && h("details", null, h("summary", null, "What the marks mean"), h("p.note", null, MARKS_EXPLAINED));
  const element = h("section.card.map", { hidden: true }, frame, h("footer", null, h("div", null, reason, detail, key, legend), !whole && zoomer));
  let map, grid, box, zoomed, sideRadius, sight;
  let cellPx = FINGER_PX;
  let placed = [];

  const cramped = () => Math.min(frame.clientWidth / box[2], frame.clientHeight / box[3]) < cellPx;
  const isZoomed = () => !whole && cramped() && (zoomed ?? placed.some(({ area }) => !area.length));

  function place() {
    if (!map || !frame.clientWidth) return;
    // The map must not jump under a finger: it zooms in when taps need it, and out only when asked.
    const middle = sight && [sight.left + (frame.scrollLeft + frame.clientWidth / 2) / cellPx, sight.top + (frame.scrollTop + frame.clientHeight / 2) / cellPx];
    if (placed.some(({ side }) => side !== null)) cellPx = Math.max(cellPx, FINGER_PX / (2 * sideRadius));
    const cells = [...map.cells, ...placed].map(({ cell }) => cell);
    const [left, top, width, height] = bounds((cells.length ? cells : [[0, 0]]).flatMap(grid.outline), 0.28);
    const [across, down] = [width, height].map((span) => Math.max(span, SMALLEST_SPAN));
    box = [left - (across - width) / 2, top - (down - height) / 2, across, down];
    drawing.setAttribute("viewBox", box.join(" "));
    drawing.style.setProperty("--widest", `${across * LARGEST_CELL_PX}px`);
    drawing.style.setProperty("--zoomed", `${across * cellPx}px`);
    zoomed = isZoomed() || zoomed;
    frame.classList.toggle("zoomed", isZoomed());
    zoomer.hidden = !cramped();
    zoomer.setAttribute("aria-pressed", isZoomed());
    const focus = [placed.map(({ cell }) => cell), map.path, map.cells.filter(({ tokens }) => tokens.length).map(({ cell }) => cell)].find((some) => some.length);
    // Only new places to tap, or a new move, bring the map round, and only if they are out of sight.
    const [offered, path] = [placed.length ? `${focus}` : sight?.offered, `${map.path}`];
    const centres = (focus ?? []).map(grid.centre);
    const inSight = ([x, y]) => Math.abs(x - middle[0]) * cellPx < frame.clientWidth / 2 && Math.abs(y - middle[1]) * cellPx < frame.clientHeight / 2;
    const stays = middle && ((offered === sight.offered && (!path || path === sight.path)) || centres.some(inSight));
    sight = isZoomed() && { left: box[0], top: box[1], offered, path };
    if (!sight || !(stays || focus)) return;
    const [x, y, wide, high] = stays ? [...middle, 0, 0] : bounds(centres, 0);
    frame.scrollTo((x + wide / 2 - box[0]) * cellPx - frame.clientWidth / 2, (y + high / 2 - box[1]) * cellPx - frame.clientHeight / 2);
  }

  new ResizeObserver(() => requestAnimationFrame(place)).observe(element);
  return {
    element,
    shown: () => Boolean(map),
    show(view) {
      map = view;
      element.hidden = !map;
      if (!map) return;
      const dense = map.cells.length > DENSE_CELLS;
      grid = GRIDS[map.grid];
      sideRadius = dense ? 0.33 : 0.22;
      drawing.classList.toggle("dense", dense);
      fill(ground, drawGround(grid, map, dense, (cell) => fill(detail, describe(cell))));
      fill(pieces, drawPieces(grid, map, dense));
      fill(key, colourKey(map));
      fill(reason, typeset(map.reason));
      fill(detail);
      place();
    },
    offer(options, pick, ticked) {
      placed = map ? options.filter(({ cell }) => cell) : [];
      const spots = new Map();
      // Sides come last, so that they lie on top of the cells.
      for (const option of [...placed].sort((a, b) => (a.side !== null) - (b.side !== null))) {
        const spot = `${option.cell} ${option.side}`;
        spots.set(spot, [...(spots.get(spot) ?? []), option]);
      }
      const unlaid = placed.filter(({ cell, side }) => side !== null && !map.cells.some((laid) => `${laid.cell}` === `${cell}`));
      refill(
        targets,
        svg("path.unlaid", { d: unlaid.map(({ cell }) => `${pathThrough(grid.outline(cell))}Z`).join("") }),
        [...spots.values()].map((some) => target(grid, sideRadius, some, pick, ticked)),
      );
      place();
    },
  };
}
