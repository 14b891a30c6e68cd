// Where a map's cells and sides lie, in units of about one cell. Sides go clockwise from north.

const RADIUS = 1 / Math.sqrt(3);

function grid(centre, corners) {
  const outline = (cell) => corners.map(([x, y]) => [centre(cell)[0] + x, centre(cell)[1] + y]);
  return { centre, outline, side: (cell, side) => [side, (side + 1) % corners.length].map((at) => outline(cell)[at]) };
}

const hexCorner = (at) => [Math.cos, Math.sin].map((along) => RADIUS * along(((at - 2) * Math.PI) / 3));

export const GRIDS = {
  square: grid((cell) => cell, [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]),
  hex: grid(([x, y]) => [1.5 * RADIUS * x, y + x / 2], [0, 1, 2, 3, 4, 5].map(hexCorner)),
};

export const between = ([x0, y0], [x1, y1], share) => [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];

export const pathThrough = (points) => `M${points.map((point) => point.map((along) => along.toFixed(3))).join("L")}`;

/** [left, top, width, height] */
export function bounds(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}
