// One die's rolls as bars with their intervals, and as a table.

import { h, note, plural, svg } from "./dom.js";

const [WIDTH, HEIGHT, LABELS] = [360, 120, 18];
const [SCALE, HEADROOM, MOST_TICKS] = [36, 8, 5];
const percent = (share) => `${(share * 100).toFixed(1)}%`;

function chart({ faces, rolls }) {
  const highest = 100 * Math.max(...faces.map((face) => Math.max(face.high, face.fair)));
  const tick = [1, 2, 5, 10, 20].find((size) => size * MOST_TICKS >= highest) ?? 20;
  const ticks = Math.ceil(highest / tick);
  const top = (ticks * tick) / 100;
  const y = (share) => HEIGHT * (1 - share / top) + 1;
  const step = WIDTH / faces.length;
  const bars = faces.map(({ face, count, fair, low, high }, at) => {
    const [middle, share] = [(at + 0.5) * step, count / (rolls || 1)];
    return [
      svg("rect", { x: middle - step * 0.38, width: step * 0.76, y: y(share), height: y(0) - y(share), rx: 1.5 }),
      svg("path.interval", { d: `M${middle} ${y(low)}V${y(high)}m-3 0h6M${middle - 3} ${y(low)}h6` }),
      svg("path.fair", { d: `M${at * step} ${y(fair)}h${step}` }),
      svg("text", { x: middle, y: HEIGHT + LABELS - 3 }, String(face)),
    ];
  });
  const scale = Array.from({ length: ticks + 1 }, (_, at) => [
    svg("path.rule", { d: `M0 ${y((at * tick) / 100)}h${WIDTH}` }),
    svg("text.scale", { x: -4, y: y((at * tick) / 100) + 4 }, `${at * tick}%`),
  ]);
  const viewBox = `${-SCALE} ${-HEADROOM} ${WIDTH + SCALE} ${HEIGHT + LABELS + HEADROOM}`;
  return svg("svg.histogram", { viewBox, "aria-hidden": true }, scale, bars);
}

function figures({ faces }) {
  const line = (cell, values) => h("tr", null, values.map((value) => h(cell, null, String(value))));
  const lines = faces.map(({ face, count, fair, low, high }) => line("td", [face, count, `${percent(low)} to ${percent(high)}`, percent(fair)]));
  return h("details", null, h("summary", null, "The figures"), h("table", null, line("th", ["Face", "Rolls", "95% interval", "Fair"]), lines));
}

export function histogramCard(die) {
  return h(
    "section.card",
    null,
    h("h3", null, die.colour ? `The ${die.colour} ${die.kind}` : die.colour_unsure ? `${die.kind}, colour unknown` : `All ${die.kind} dice`, " ", h("span.badge", null, die.verdict)),
    chart(die),
    h("p", null, `${plural(die.rolls, "roll")}. ${die.reason}`),
    die.overruled > 0 && note(`Left out: ${plural(die.overruled, "roll")} where the players overruled the camera.`),
    figures(die),
  );
}
