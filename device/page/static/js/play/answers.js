// A form for each type of prompt. `submit` takes the value that the engine expects.

import { confirm } from "../dialogs.js";
import { button, field, fill, form, h, note, refill, row, typeset } from "../dom.js";
import { cubesForm } from "./cubes.js";
import { rollForm } from "./roll.js";

const MOST_ON_MAP_LISTED = 8;
const BRIEF_LABEL = 8;
const MOST_NUMBERS_LISTED = 12;

export const swatch = (colour) => colour && h("i.swatch", { "data-colour": colour, role: "img", "aria-label": colour });

export function optionButton(option, onclick, attributes) {
  const words = [
    h("span", null, swatch(option.colour), typeset(option.label)),
    option.hint && h("small", null, typeset(option.hint)),
    option.warning && h("small.warning", null, `⚠ ${option.warning}`),
  ];
  return button(words, onclick, { "data-key": option.id, ...attributes, class: ["option", option.warning && "forbidden", attributes?.class] });
}

/** Many places are quicker tapped on the map, so their list is folded away. */
function optionList(options, draw, map) {
  const placed = options.filter((option) => option.cell);
  const brief = (some) => some.length > MOST_NUMBERS_LISTED && some.filter(({ label, hint }) => hint || label.length > BRIEF_LABEL).length <= some.length / 4;
  const list = (some) => h("div.options", { class: brief(some) && "brief" }, some.map(draw));
  if (!map?.shown() || placed.length <= MOST_ON_MAP_LISTED) return list(options);
  return [
    list(options.filter((option) => !option.cell)),
    h("details", null, h("summary", null, `Tap the map, or pick from ${placed.length} places`), list(placed)),
  ];
}

function choose(prompt, submit, { map }) {
  const pick = async (option) => {
    if (!option.warning || (await confirm(option.label, option.warning, "Go ahead anyway"))) await submit(option.id);
  };
  map?.offer(prompt.options, pick);
  return optionList(prompt.options, (option) => optionButton(option, () => pick(option), { class: option.id === prompt.default && "usual" }), map);
}

function several(prompt, submit, { map }) {
  let ticked = [...prompt.default];
  const buttons = new Map();
  const done = button("", () => submit(ticked), { class: "primary" });
  const update = () => {
    const owed = prompt.fewest - ticked.length;
    fill(done, owed > 0 ? `Tick ${owed} more` : `Done (${ticked.length || "none"})`).disabled = owed > 0;
    for (const [id, element] of buttons) element.setAttribute("aria-pressed", ticked.includes(id));
    map?.offer(prompt.options, toggle, ticked);
  };
  const toggle = ({ id }) => {
    ticked = ticked.includes(id) ? ticked.filter((one) => one !== id) : [...ticked, id].slice(-prompt.most);
    update();
  };
  const draw = (option) => buttons.set(option.id, optionButton(option, () => toggle(option), { class: "switch" })).get(option.id);
  const list = optionList(prompt.options, draw, map);
  update();
  return [list, row(done)];
}

function order(prompt, submit) {
  const element = h("div.stack");
  const draw = (placed) => {
    const left = prompt.options.filter((option) => !placed.includes(option));
    const place = (option) => {
      const now = [...placed, option];
      if (left.length > 2) draw(now);
      else return submit([...now, ...left.filter((other) => other !== option)].map(({ id }) => id));
    };
    refill(
      element,
      h("ol.placed", null, placed.map((option) => h("li", null, option.label))),
      note(placed.length ? `Who is number ${placed.length + 1}?` : "Who is first?"),
      h("div.options", null, left.map((option) => optionButton(option, () => place(option), { "data-key": "next" }))),
      placed.length > 0 && row(button("Start again", () => draw([]))),
    );
  };
  draw([]);
  return element;
}

export function stepper(label, value, low, high) {
  const input = h("input", { type: "number", value, min: low, max: high, required: true, "aria-label": label });
  const step = (by) => () => (input.value = Math.min(Math.max((input.valueAsNumber || 0) + by, low), high));
  const element = h("div.stepper", null, button("−", step(-1), { "aria-label": "One less" }), input, button("+", step(1), { "aria-label": "One more" }));
  return [element, input];
}

function number(prompt, submit, { current = prompt.default }) {
  const { low, high } = prompt;
  if (high - low < MOST_NUMBERS_LISTED) {
    const values = Array.from({ length: high - low + 1 }, (_, at) => low + at);
    return h("div.faces", null, values.map((value) => button(String(value), () => submit(value), { class: value === current && "usual" })));
  }
  const [element, input] = stepper(prompt.text || prompt.title, current, low, high);
  return form(() => submit(input.valueAsNumber), row(element, h("button.primary", null, "OK")));
}

function text(prompt, submit) {
  const known = h("div.options");
  const input = h("input", { type: "text", maxlength: 60, placeholder: prompt.default, autocomplete: "off", oninput: () => suggest() });
  const suggest = () => {
    const typed = input.value.trim().toLowerCase();
    const fitting = prompt.suggestions.filter((name) => name.toLowerCase().includes(typed));
    fill(known, fitting.slice(0, 24).map((name) => button(name, () => submit(name), { class: "option" })));
  };
  suggest();
  const label = prompt.suggestions.length ? "Type a name, or pick one" : "Type it, or keep this";
  return [form(() => submit(input.value.trim() || prompt.default), row(field(label, input), h("button.primary", null, "OK"))), known];
}

const FORMS = { choose, several, order, number, text, roll: rollForm, cubes: cubesForm };

export const answerForm = (prompt, submit, context = {}) => h("div.stack", null, FORMS[prompt.type](prompt, submit, context));
