// The game as it is played: outcome and prompt, the table, the device and the log.

import { post } from "../api.js";
import { sheet } from "../dialogs.js";
import { button, fill, h, refill, typeset, whenChanged } from "../dom.js";
import { follow, live } from "../live.js";
import { adjust, adjustAny } from "../play/adjust.js";
import { cameraPanel } from "../play/camera.js";
import { correct } from "../play/correct.js";
import { logList } from "../play/log.js";
import { mapPanel } from "../play/map.js";
import { oledPanel } from "../play/oled.js";
import { outcomePanel } from "../play/outcome.js";
import { promptPanel } from "../play/prompt.js";
import { simulatorPanel } from "../play/simulator.js";
import { tablePanels, tableStats } from "../play/table.js";
import { speechSwitch } from "../speech.js";
import { show as showGames } from "./games.js";

const PHONE = matchMedia("(max-width: 44.99rem)");

function tableMenu() {
  const { id, interruptions, prompt } = live.game;
  sheet("Table menu", (close) => {
    const item = (label, action) => button(label, () => (close(), action()), { class: "option" });
    return h(
      "div.options",
      null,
      prompt && item("Adjust a number", adjustAny),
      interruptions.map((one) => item(one.label, () => post("/page/interrupt", { id, interruption: one.id }))),
      speechSwitch(),
    );
  });
}

function toolbar(game) {
  // The second tap of a double tap would undo a move that nobody has read about.
  const undo = (event) => event.detail < 2 && post("/api/undo", { id: game.id });
  const label = [h("b", null, "↶ Undo"), h("span", null, typeset(game.undo ?? "Nothing yet"))];
  return [
    button(label, undo, { class: "undo", disabled: !game.undo, "data-key": "undo" }),
    button("Table menu", tableMenu, { "data-key": "table-menu" }),
  ];
}

function gameParts(signal) {
  const [title, tools, table, log] = [h("header.headline"), h("div.toolbar"), h("div.panels"), h("div.scroll")];
  const map = mapPanel();
  const [dock, state] = [h("div"), h("div.column.state", null, map.element, table)];
  // On a phone, a prompt that is answered on the map has the map inside it.
  const placeMap = () => {
    const home = PHONE.matches && live.game.prompt?.options?.some(({ cell }) => cell) ? dock : state;
    if (map.element.parentNode !== home) home.prepend(map.element);
  };
  PHONE.addEventListener("change", placeMap, { signal });
  let drawn;
  follow(({ game }) => {
    if (game === drawn || !game.match) return;
    drawn = game;
    const tap = game.prompt && adjust;
    refill(title, h("div", null, h("p.eyebrow", null, game.title), h("h1", null, game.view.headline)), tableStats(game.view, tap));
    refill(tools, toolbar(game));
    refill(table, tablePanels(game.view, tap));
    refill(log, logList(game.log, (line) => correct(game.id, line)));
    placeMap();
    map.show(game.view.map);
  }, signal);
  const outcome = outcomePanel(signal, (line) => correct(live.game.id, line));
  return [
    title,
    h("div.column.now", null, outcome, promptPanel(signal, map, dock), tools),
    state,
    h("section.card.log", { "aria-label": "Log" }, h("h2", null, "Log"), log),
  ];
}

export function show(page, signal) {
  let parts = new AbortController();
  signal.addEventListener("abort", () => parts.abort());
  const lay = whenChanged(([playing, simulator, table]) => {
    parts.abort();
    parts = new AbortController();
    const oled = oledPanel(parts.signal);
    const device = h(
      "div.column.device",
      null,
      table ? simulatorPanel(parts.signal) : cameraPanel(parts.signal),
      simulator ? h("section.card", null, oled) : h("details.card", null, h("summary", null, "The device’s screen"), oled),
    );
    const games = h("div.lobby");
    if (!playing) showGames(games);
    fill(page, h("div.play", { class: [simulator && "simulated", !playing && "idle"] }, playing ? gameParts(parts.signal) : games, device));
  });
  follow(({ game, device }) => lay([Boolean(game.match), device.simulator, device.simulated_acts !== null]), signal);
}
