// Adjusting a number, for good or for a time.

import { get, post, Refusal } from "../api.js";
import { sheet } from "../dialogs.js";
import { button, field, fill, form, h, note, row } from "../dom.js";
import { live } from "../live.js";
import { stepper } from "./answers.js";
import { meaning } from "./terms.js";

const GONE = "That number is no longer in play.";

function turn({ expiries }, dial, shown = dial.value) {
  const { match } = live.game;
  // The table may show the number with other effects added, and that is the one that players think of.
  const offset = shown - dial.value;
  return sheet(`${dial.group}: ${dial.label}`, (close) => {
    const [counter, input] = stepper(dial.label, shown, dial.low + offset, dial.high + offset);
    const spans = Object.entries(dial.timed ? expiries : {});
    const until = h("select", null, [["", "for good"], ...spans].map(([value, label]) => h("option", { value }, label)));
    const present = note(`It is ${shown} now.`);
    const apply = async () => {
      const { id, dials } = await get("/page/dials");
      const now = live.game.match === match && dials.find((one) => one.id === dial.id && one.group === dial.group);
      if (!now) throw new Refusal(GONE);
      if (now.value + offset !== shown) {
        // It may be the very change that this player meant to make.
        const was = shown;
        shown = now.value + offset;
        Object.assign(input, { min: now.low + offset, max: now.high + offset });
        fill(present, `It is ${shown} now.`);
        throw new Refusal(`Another move has changed it from ${was} to ${shown}. Check your number, then tap Adjust again.`);
      }
      const change = input.valueAsNumber - shown;
      if (change) await post("/page/adjust", { id, dial: dial.id, change, until: until.value || null });
      close();
    };
    return form(apply, meaning(dial.label) && h("p", null, meaning(dial.label)), present, counter, spans.length > 0 && field("For how long?", until), row(h("button.primary", null, "Adjust")));
  });
}

export async function adjust(stat) {
  const offered = await get("/page/dials");
  const dial = offered.dials.find(({ id }) => id === stat.dial);
  if (!dial) throw new Refusal(GONE);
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
