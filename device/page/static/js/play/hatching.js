// Each floor colour has a pattern too, and a key names it, so that no tile is known by its colour alone.

import { h, svg } from "../dom.js";

const MARKS = {
  red: "M0 4L4 0M-1 1L1 -1M3 5L5 3",
  green: "M0 2H4",
  blue: "M2 0V4",
  yellow: "M2 2h.01",
  purple: "M0 0L4 4M-1 3L1 5M3 -1L5 1",
  orange: "M0 2H4M2 0V4",
  brown: "M0 0L4 4M0 4L4 0",
  pink: "M1 2H3",
  white: "M1 3L2 1L3 3",
};

export const hatching = (colour) => (colour in MARKS ? `url(#hatch-${colour})` : "none");

export const hatchPatterns = (size) =>
  svg(
    "defs",
    null,
    Object.entries(MARKS).map(([colour, d]) =>
      svg("pattern.hatch", { id: `hatch-${colour}`, class: colour, width: size, height: size, viewBox: "0 0 4 4", patternUnits: "userSpaceOnUse" }, svg("path", { d })),
    ),
  );

export function colourKey({ cells, key }) {
  const colours = new Set(cells.map(({ colour }) => colour).filter((colour) => colour in MARKS));
  const sample = (colour) =>
    svg("svg", { viewBox: "0 0 .6 .6", "aria-hidden": true }, svg("rect.floor", { width: 1, height: 1, "data-colour": colour }), svg("rect", { width: 1, height: 1, fill: hatching(colour) }));
  return [...colours].sort().map((colour) => h("li", null, sample(colour), key[colour] ?? colour));
}
