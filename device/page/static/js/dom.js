// Builds elements. Strings only ever become text nodes, so no name can turn into markup.

const PROPERTIES = new Set(["value", "checked", "selected"]);

function build(element, classes, attributes, children) {
  element.classList.add(...classes);
  fill(element, children);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-") || value !== false) element.setAttribute(name, value);
  }
  return element;
}

/** h("p.note", {id: "x"}, "text", child) */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Fills it afresh, and gives the keyboard's focus back to the control that had it. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  fill(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    return onsubmit(event);
  };
  return h("form", { onsubmit: submit }, children);
}

export const field = (label, control, help) =>
  h("label.field", null, h("span", null, label), control, help && h("small", null, help));

export const section = (title, ...children) => h("section.card", null, h("h2", null, title), children);

export const row = (...children) => h("div.row", null, children);

export const note = (...children) => h("p.note", null, children);

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The OLED's font has no such signs, so the rules spell them out. */
export const typeset = (text) => text.replaceAll("<=", "≤").replaceAll(">=", "≥").replaceAll("->", "→");

/** Runs `draw` only when `data` differs from the last time. */
export function whenChanged(draw) {
  let last;
  return (data) => {
    const now = JSON.stringify(data ?? null);
    if (now !== last) draw(data);
    last = now;
  };
}
