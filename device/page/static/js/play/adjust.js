// Adjusting a number, for good or for a time.

import { get, post, Refusal } from "../api.js";
import { sheet } from "../dialogs.js";
import { button, field, form, h, note, row } from "../dom.js";
import { stepper } from "./answers.js";

function turn({ id, expiries }, dial, shown = dial.value) {
  // The table may show the number with other effects added, and that is the one that players think of.
  const offset = shown - dial.value;
  return sheet(`${dial.group}: ${dial.label}`, (close) => {
    const [counter, input] = stepper(dial.label, shown, dial.low + offset, dial.high + offset);
    const spans = Object.entries(dial.timed ? expiries : {});
    const until = h("select", null, [["", "for good"], ...spans].map(([value, label]) => h("option", { value }, label)));
    const apply = async () => {
      const change = input.valueAsNumber - shown;
      if (change) await post("/page/adjust", { id, dial: dial.id, change, until: until.value || null });
      close();
    };
    return form(apply, note(`It is ${shown} now.`), counter, spans.length > 0 && field("For how long?", until), row(h("button.primary", null, "Adjust")));
  });
}

export async function adjust(stat) {
  const offered = await get("/page/dials");
  const dial = offered.dials.find(({ id }) => id === stat.dial);
  if (!dial) throw new Refusal("That number is no longer in play.");
  await turn(offered, dial, typeof stat.value === "number" ? stat.value : undefined);
}

export async function adjustAny() {
  const offered = await get("/page/dials");
  const groups = [...new Set(offered.dials.map(({ group }) => group))];
  const chosen = await sheet("Adjust a number", (close) => {
    const numbers = (group) =>
      offered.dials.filter((dial) => dial.group === group).map((dial) => button(`${dial.label} ${dial.value}`, () => close(dial), { class: "option" }));
    if (!groups.length) return note("No numbers are in play yet.");
    return groups.map((group) => h("details", null, h("summary", null, group), h("div.options", null, numbers(group))));
  });
  if (chosen) await turn(offered, chosen);
}
