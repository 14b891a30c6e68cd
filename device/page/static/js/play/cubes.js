// Entering cubes by hand: a count for each zone, and for each line between two.

import { button, fill, h, row } from "../dom.js";
import { noticeBlock } from "./outcome.js";

export function cubesForm(prompt, submit, { current = [], preview }) {
  const tally = new Map();
  prompt.zones.forEach((zone, at) => {
    const next = prompt.zones[at + 1];
    tally.set(zone, 0);
    if (next && zone !== "off" && next !== "off") tally.set(`${zone}/${next}`, 0);
  });
  for (const cube of current) tally.set(cube.join("/"), (tally.get(cube.join("/")) ?? 0) + 1);
  const cubes = () => [...tally].flatMap(([place, count]) => Array(count).fill(place.split("/")));
  const score = h("div", { "aria-live": "polite" });
  const done = button("", () => submit(cubes()), { class: "primary" });
  const label = () => fill(done, `Done (${cubes().length} of ${prompt.most})`);
  let asked = 0;

  function counter(place) {
    const count = h("output", null, tally.get(place));
    const add = (by) => async () => {
      fill(count, tally.set(place, Math.max(0, tally.get(place) + by)).get(place));
      label();
      const mine = (asked += 1);
      const notice = await preview?.(cubes());
      if (mine === asked) fill(score, notice && noticeBlock(notice));
    };
    return h(
      "div.zone",
      { class: place.includes("/") && "line" },
      h("span", null, place.split("/").map((zone) => h("i.swatch", { "data-colour": zone })), place.replaceAll("/", " + ")),
      button("−", add(-1), { "aria-label": `One less on ${place}` }),
      count,
      button("+", add(1), { "aria-label": `One more on ${place}` }),
    );
  }

  return h("div.stack", null, h("div.zones", null, [...tally.keys()].map(counter)), h("div.stack.in-reach", null, score, row(label())));
}
