// The simulated table: its picture, and hands to throw and flick with.

import { film, post } from "../api.js";
import { button, fill, h, row, svg, whenChanged } from "../dom.js";
import { follow } from "../live.js";
import { inWords, marks } from "./camera.js";

const FRAME_GAP_MS = 50;

/** `act` is its name, or the whole request. */
export function actButton(label, act, attributes) {
  const onclick = async ({ currentTarget }) => {
    if (currentTarget.ariaBusy) return;
    currentTarget.ariaBusy = "true";
    await post("/page/simulator/act", act.act ? act : { act }).finally(() => (currentTarget.ariaBusy = null));
  };
  return button(label, onclick, attributes);
}

/** What a player would do next at this prompt. */
export function simulatorButtons(prompt, watching, unlearnt) {
  const main = { class: "primary" };
  if (!watching) return unlearnt && row(actButton(`Learn the simulated ${unlearnt === "board" ? "board" : "dice"} in one click`, "learn", main));
  if (watching === "cards") return row(actButton("Lay a new card", "new card", main), actButton("Lay the last one again", "same card"));
  if (prompt.type === "roll") return row(actButton("Throw", "throw", { class: ["primary", "wide"] }));
  if (prompt.type === "cubes") return row(actButton("Flick a cube", "flick", main), actButton("Clear the board", "clear"));
  return row(actButton("Scatter the cubes", "scatter", main));
}

export function simulatorPanel(signal) {
  const [image, read] = [svg("image", { width: 1640, height: 1232 }), svg("svg", { width: 1640, height: 1232 })];
  const picture = svg("svg.picture", { viewBox: "0 0 1640 1232", role: "img", "aria-label": "The simulated table" }, image, read);
  let filming = 0;
  const watch = whenChanged(() => {
    const mine = (filming += 1);
    fill(read);
    film(image, "/page/simulator/table.jpg", FRAME_GAP_MS, (frame) => frame.headers.get("x-moving") === "1" && mine === filming && !signal.aborted);
  });
  const mark = whenChanged((reading) => {
    if (!reading) return;
    fill(read, marks(reading, reading.size[0])).setAttribute("viewBox", `0 0 ${reading.size.join(" ")}`);
    picture.setAttribute("aria-label", inWords(reading));
  });
  follow(({ device }) => (watch(device.simulated_acts), mark(device.reading)), signal);
  const acts = { "Throw dice": "throw", Flick: "flick", Scatter: "scatter", "Pass a hand": "hand", Bump: "bump", "Lights off": "dark", "Lights on": "light", Clear: "clear", "Lay the board": "board" };
  return h(
    "section.card.camera",
    { "aria-label": "Simulated table" },
    picture,
    row(
      Object.entries(acts).map(([label, act]) => actButton(label, act, { class: "small" })),
      actButton("Learn the board and symbol dice", "learn", { class: "small" }),
    ),
  );
}
