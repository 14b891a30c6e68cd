// The camera's picture, with what it read drawn over it.

import { fill, h, svg, whenChanged } from "../dom.js";
import { follow } from "../live.js";

export function marks(reading, across) {
  const size = across / 20;
  return reading.marks.map(({ box: [x0, y0, x1, y1], label, sure }) =>
    svg(
      "g.read",
      { class: !sure && "unsure" },
      svg("rect", { x: x0, y: y0, width: x1 - x0, height: y1 - y0, rx: size / 4 }),
      svg("text", { x: (x0 + x1) / 2, y: y0 - size / 3, "font-size": label.length > 3 ? size * 0.6 : size }, sure ? label : `${label}?`),
    ),
  );
}

export const inWords = (reading) =>
  `The camera read: ${reading.marks.map(({ label, sure }) => (sure ? label : `${label} (unsure)`)).join(", ") || "nothing"}`;

/** The part of the picture round these points, each of them ringed. */
export function closeUp(reading, points) {
  const [x, y, right, bottom] = reading.window;
  const reach = reading.size[0] / 16;
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return [Math.min(...along) - reach, Math.max(...along) - Math.min(...along) + 2 * reach];
  });
  return svg(
    "svg.picture.close-up",
    { viewBox: [left, top, width, height].join(" "), role: "img", "aria-label": "The cubes in question" },
    svg("image", { href: `/page/reading.jpg?${reading.number}-${Date.now()}`, x, y, width: right - x, height: bottom - y }),
    points.map(([cx, cy]) => svg("circle", { cx, cy, r: reach / 2.2 })),
  );
}

export function cameraPanel(signal) {
  const element = h("section.card.camera", { hidden: true });
  const draw = whenChanged((reading) => {
    element.hidden = !reading;
    if (!reading) return;
    const [x, y, right, bottom] = reading.window;
    const [width, height] = [right - x, bottom - y];
    const picture = svg("image", { href: `/page/reading.jpg?${reading.number}-${Date.now()}`, x, y, width, height });
    fill(element, svg("svg.picture", { viewBox: [x, y, width, height].join(" "), role: "img", "aria-label": inWords(reading) }, picture, marks(reading, width)));
  });
  follow(({ device }) => draw(device.reading), signal);
  return element;
}
