// Tracing the lines between the zones, for a board whose print the camera cannot make out.

/** @typedef {number[]} Point In fractions of the frame. */

const ZONES = ["black", "red", "orange", "yellow", "green", "blue", "white"];
const HANDLES = [0, 0.25, 0.5, 0.75, 1];
const USUAL_DEPTH = 0.1;

export const LINES = ZONES.slice(1).map((zone, at) => `${ZONES[at]} and ${zone}`);

/**
 * Where the next line starts out: a zone's depth beyond the last one, in the same shape.
 * @param {Point[]} corners Clockwise from the black end's left.
 * @param {Point[] | undefined} last
 * @returns {Point[]}
 */
export function nextLine(corners, last) {
  /** @type {(from: number, to: number, share: number, axis: number) => number} */
  const between = (from, to, share, axis) =>
    (corners[from]?.[axis] ?? 0) * (1 - share) + (corners[to]?.[axis] ?? 0) * share;
  return HANDLES.map((share, at) =>
    [0, 1].map((axis) => {
      const [blackEnd, whiteEnd] = [between(0, 1, share, axis), between(3, 2, share, axis)];
      const along = (last?.[at]?.[axis] ?? blackEnd) + (whiteEnd - blackEnd) * USUAL_DEPTH;
      return Math.min(Math.max(along, 0), 1);
    }),
  );
}
