// Entering dice by hand, or correcting them.

import { button, h, note, refill, row } from "../dom.js";
import { die } from "./outcome.js";

export function rollForm(prompt, submit, { current, known }) {
  const start = current ?? (known?.length === prompt.count ? known : Array(prompt.count).fill(null));
  const faces = [...start];
  const label = (face) => prompt.face_labels[face] ?? String(face);
  const element = h("div.stack");
  let slot = Math.max(faces.indexOf(null), 0);

  const name = (at) => `Die ${at + 1}${prompt.owners[at] ? ` (${prompt.owners[at]})` : ""}`;
  const slotButton = (face, at) =>
    button(die(face === null ? "?" : label(face), prompt.die.kind), () => ((slot = at), draw()), {
      class: "slot",
      "aria-pressed": at === slot,
      "aria-label": `${name(at)}: ${face === null ? "not entered" : label(face)}`,
      "data-key": `slot ${at}`,
    });

  function enter(face) {
    faces[slot] = face;
    if (prompt.count === 1) return submit(faces);
    if (faces.includes(null)) slot = faces.indexOf(null);
    draw();
  }

  function draw() {
    const sides = [...new Set(prompt.die.faces)];
    const faceButton = (face) => button(label(face), () => enter(face), { class: face === faces[slot] && "usual", "data-key": `face ${face}` });
    refill(
      element,
      prompt.count > 1 && [h("div.dice", null, faces.map(slotButton)), note(`${name(slot)} shows:`)],
      h("div", { class: sides.every((face) => label(face).length <= 2) ? "faces" : "options" }, sides.map(faceButton)),
      prompt.count > 1 && row(button("Use these dice", () => submit(faces), { class: "primary", disabled: faces.includes(null) })),
    );
  }

  draw();
  return element;
}
