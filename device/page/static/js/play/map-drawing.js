// A map's floor, walls, path and tokens as SVG.

import { svg } from "../dom.js";
import { between, pathThrough } from "./grids.js";
import { hatching, hatchPatterns } from "./hatching.js";

const LABEL_WIDTH = 9;

export const describe = (cell) => [cell.label, cell.colour, cell.note, ...cell.tokens.map(({ name }) => name)].filter(Boolean).join(" · ");

function floor(grid, cell, onTap) {
  const d = `${pathThrough(grid.outline(cell.cell))}Z`;
  return [
    svg("path.floor", { d, "data-colour": cell.colour, onclick: () => onTap(cell) }, svg("title", null, describe(cell))),
    cell.colour && svg("path.above", { d, fill: hatching(cell.colour) }),
  ];
}

/** Each kind of side differs in shape: a doorway is a gap, a shut door a bar, and a secret one dashes. */
function sides(grid, cells) {
  const strokes = { wall: [], closed: [], secret: [] };
  for (const { cell, sides: kinds } of cells) {
    kinds.forEach((kind, side) => {
      const ends = grid.side(cell, side);
      const part = (from, to) => pathThrough([between(...ends, from), between(...ends, to)]);
      if (kind === "wall") strokes.wall.push(part(0, 1));
      else if (kind !== "open") strokes.wall.push(part(0, 0.24), part(0.76, 1));
      if (kind === "closed" || kind === "secret") strokes[kind].push(part(0.26, 0.74));
    });
  }
  return Object.entries(strokes).map(([kind, parts]) => svg("path.side", { class: kind, d: parts.join("") }));
}

// Browsers round tiny font sizes, so text is set large and scaled down.
const words = (kind, text, [x, y], size) => svg("text", { class: kind, transform: `translate(${x} ${y}) scale(${size / 20})` }, text);

function label(grid, cell, dense) {
  const [x, y] = grid.centre(cell.cell);
  if (dense) return !cell.tokens.length && words("label", cell.label, [x, y], Math.min(0.55, 1.5 / cell.label.length));
  const space = cell.label.length > LABEL_WIDTH ? cell.label.indexOf(" ", cell.label.length / 2 - 3) : -1;
  const lines = space > 0 ? [cell.label.slice(0, space), cell.label.slice(space + 1)] : [cell.label];
  const size = Math.min(0.2, 1.2 / Math.max(...lines.map((line) => line.length)));
  const middle = y - (cell.tokens.length ? 0.25 : 0);
  return lines.map((line, at) => words("label", line, [x, middle + (at - (lines.length - 1) / 2) * size], size));
}

/** Friends are round and foes are diamonds. */
function tokens(grid, cell, dense) {
  const count = cell.tokens.length;
  const columns = count <= 3 ? count : Math.ceil(Math.sqrt(count * 1.5));
  const rows = Math.ceil(count / columns);
  const labelled = !dense && cell.label;
  const step = Math.min(dense ? 0.92 : 0.44, 0.86 / columns + (count === 1 ? 0.06 : 0), (labelled ? 0.54 : 0.92) / rows);
  const [x, y] = grid.centre(cell.cell);
  return cell.tokens.map((token, at) => {
    const across = Math.min(columns, count - Math.floor(at / columns) * columns);
    const place = [x + ((at % columns) - (across - 1) / 2) * step, y + (labelled ? 0.15 : 0) + (Math.floor(at / columns) - (rows - 1) / 2) * step];
    const shape = token.hostile ? svg("path", { d: "M0 -.6L.6 0L0 .6L-.6 0Z" }) : svg("circle", { r: 0.46 });
    return svg(
      "g.token",
      { class: token.hostile && "hostile", "data-colour": token.colour, "data-name": token.name, transform: `translate(${place}) scale(${step})` },
      shape,
      words(null, token.label, [0, 0], token.label.length > 2 ? 0.33 : 0.48),
    );
  });
}

function trail(grid, path) {
  if (path.length < 2) return null;
  const points = path.map(grid.centre);
  const [before, end] = points.slice(-2);
  const tip = between(end, before, 0.26 / (Math.hypot(end[0] - before[0], end[1] - before[1]) || 1));
  const turn = (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI;
  return svg(
    "g.trail",
    null,
    svg("path.way", { d: pathThrough([...points.slice(0, -1), tip]) }),
    svg("circle", { cx: points[0][0], cy: points[0][1], r: 0.08 }),
    svg("path.head", { d: "M.04 0L-.18 -.13V.13Z", transform: `translate(${tip}) rotate(${turn})` }),
  );
}

// A dense map has a square for each figure; any other has a tile for each room.

export const drawGround = (grid, map, dense, onTap) => [
  hatchPatterns(dense ? 0.3 : 0.15),
  map.cells.map((cell) => floor(grid, cell, onTap)),
  sides(grid, map.cells),
];

export const drawPieces = (grid, map, dense) => [
  trail(grid, map.path),
  map.cells.map((cell) => [cell.label && label(grid, cell, dense), cell.tokens.length > 0 && tokens(grid, cell, dense)]),
];
