// The OLED's own pixels, and its five buttons.

import { post } from "../api.js";
import { button, h } from "../dom.js";
import { follow } from "../live.js";

const BUTTONS = { up: "▲", down: "▼", ok: "ok", back: "back", undo: "undo" };
const KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowRight: "ok", ArrowLeft: "back", u: "undo" };

export function oledPanel(signal) {
  let sent = Promise.resolve();
  // One after another, or quick presses could overtake each other.
  const press = (name) => (sent = sent.catch(() => {}).then(() => post("/page/press", { button: name })));
  const screen = h("img", { width: 128, height: 64 });
  const onkeydown = (event) => KEYS[event.key] && (event.preventDefault(), press(KEYS[event.key]));
  const keys = Object.entries(BUTTONS).map(([name, label]) => button(label, () => press(name), { "aria-label": `Press ${name}` }));
  follow(({ device }) => Object.assign(screen, { src: device.oled, alt: `The OLED shows: ${device.words}` }), signal);
  return h("div.oled", { onkeydown }, h("div.glass", null, screen), h("div.keys", null, keys));
}
