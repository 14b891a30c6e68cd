// The game as it is played: outcome and prompt, the table, the device and the log.

import { post } from "../api.js";
import { confirm, sheet } from "../dialogs.js";
import { button, fill, h, refill, typeset, whenChanged } from "../dom.js";
import { follow, live } from "../live.js";
import { adjust, adjustAny } from "../play/adjust.js";
import { cameraPanel } from "../play/camera.js";
import { correct } from "../play/correct.js";
import { callToTurn, heroButton, mineFirst } from "../play/hero.js";
import { rulesInForce } from "../play/house-rules.js";
import { logList } from "../play/log.js";
import { mapPanel } from "../play/map.js";
import { oledPanel } from "../play/oled.js";
import { outcomePanel } from "../play/outcome.js";
import { promptPanel } from "../play/prompt.js";
import { simulatorPanel } from "../play/simulator.js";
import { tablePanels, tableStats } from "../play/table.js";
import { hasGlossary, showGlossary } from "../play/terms.js";
import { speechSwitch } from "../speech.js";
import { show as showGames } from "./games.js";

async function interrupt({ id, label, ends_game: endsGame }) {
  const { match } = live.game;
  if (endsGame && !(await confirm(label, "This can end the game for everyone. Undo takes it back.", "Go ahead"))) return;
  if (live.game.match === match) await post("/page/interrupt", { id: live.game.id, interruption: id });
}

async function tableMenu() {
  const open = new AbortController();
  await sheet("Table menu", (close) => {
    const item = (label, action) => button(label, () => (close(), action()), { class: "option", "data-key": label });
    const list = h("div.options");
    const draw = whenChanged(([playing, interruptions]) =>
      refill(
        list,
        playing && item("Adjust a number", adjustAny),
        interruptions.map((one) => item(one.label, () => interrupt(one))),
        hasGlossary() && item("What the terms mean", showGlossary),
        speechSwitch(),
      ),
    );
    follow(({ game }) => draw([Boolean(game.prompt), game.interruptions]), open.signal);
    return list;
  });
  open.abort();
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
  const [title, tools, table, log] = [h("header.headline"), h("div.tools"), h("div.panels"), h("div.scroll")];
  const turn = h("p.your-turn", { role: "status" });
  const showTurn = whenChanged((call) => fill(turn, call));
  const map = mapPanel();
  let drawn;
  const draw = () => {
    const game = drawn;
    const tap = game.prompt && adjust;
    refill(title, h("div", null, h("p.eyebrow", null, game.title), h("h1", null, game.view.headline)), heroButton(game, draw), tableStats(game.view, tap));
    refill(tools, toolbar(game));
    refill(table, tablePanels(mineFirst(game), tap), rulesInForce(game.house_rules));
    refill(log, logList(game.log, correct));
    showTurn(callToTurn(game));
    map.show(game.view.map);
  };
  follow(({ game }) => {
    if (game === drawn || !game.match) return;
    drawn = game;
    draw();
  }, signal);
  signal.addEventListener("abort", () => callToTurn(null));
  return [
    title,
    h("div.column.now", null, h("div.toolbar", null, turn, tools), outcomePanel(signal, correct), promptPanel(signal, map)),
    h("div.column.state", null, map.element, table),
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
    if (!playing) showGames(games, parts.signal);
    fill(page, h("div.play", { class: [simulator && "simulated", !playing && "idle"] }, playing ? gameParts(parts.signal) : games, device));
  });
  follow(({ game, device }) => lay([Boolean(game.match), device.simulator, device.simulated_acts !== null]), signal);
}
