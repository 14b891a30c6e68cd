// What the device has to say while the camera answers a prompt: a doubt, a count or a running score.

import { post } from "../api.js";
import { button, h, note, row, typeset } from "../dom.js";
import { die, noticeBlock } from "./outcome.js";

function choices(device, reply) {
  const { asking, selected } = device;
  const isDie = "big" in asking;
  const offer = (label, choice) =>
    button(label, () => reply({ choice }), { class: choice === selected && isDie && "primary" });
  const brief = device.choices.every((label) => label.length <= 2);
  if (!reply) return isDie && die(asking.big);
  return [
    isDie && row(button(`Yes, ${asking.big}`, () => reply({ choice: selected }), { class: "primary" })),
    h("div", { class: brief ? "faces" : "options" }, device.choices.map(offer)),
    isDie && row(button(asking.footer.includes("reroll") ? "Throw it again" : "Back", () => reply({ button: "back" }))),
  ];
}

function progress(prompt, device, reply) {
  const { asking, faces, running_score: score } = device;
  const status = (asking.footer ?? "").replace(/\s*ok: done$/, "").replace(/^Up\/down.*/, "");
  const read = faces.filter((face) => face !== null);
  if (prompt.type === "cubes") {
    return [
      score && noticeBlock(score),
      h("p.status", null, status),
      reply && row(button("Score these cubes", () => reply({ button: "ok" }), { class: "primary" })),
    ];
  }
  return [
    read.length > 0 && row(read.map((face) => die(prompt.face_labels[face] ?? face, prompt.die.kind)), h("b", null, `${asking.big} seen`)),
    h("p.status", null, prompt.type === "order" ? `Scatter the cubes: ${asking.big}. ${status}` : status),
  ];
}

export function deviceQuestion(prompt, device, answerable) {
  if (!device?.camera_works) return null;
  if (device.in_menu) {
    const back = answerable && button("Back to the game", () => post("/page/oled", { home: false }));
    return h("div.question", null, note("The device is in a menu, so the camera is not watching."), row(back));
  }
  const reply = answerable && ((body) => post("/page/reply", { turn: device.turn, ...body }));
  const { title, text } = device.asking;
  if (device.choices.length) {
    return h(
      "div.question",
      { role: "group", "aria-label": "The device asks" },
      h("p.eyebrow", null, "The device asks"),
      h("h3", null, title),
      text && h("p", null, typeset(text)),
      choices(device, reply),
    );
  }
  const wanted = { roll: "dice", cubes: "board", order: "initiative" }[prompt.type];
  return device.watching === wanted && h("div.watching", null, progress(prompt, device, reply));
}
