// The big screen: everything at once, with nothing to press.

import { fill, h } from "../dom.js";
import { follow } from "../live.js";
import { cameraPanel } from "../play/camera.js";
import { rulesInForce } from "../play/house-rules.js";
import { logList } from "../play/log.js";
import { mapPanel } from "../play/map.js";
import { outcomePanel } from "../play/outcome.js";
import { promptPanel } from "../play/prompt.js";
import { tablePanels, tableStats } from "../play/table.js";
import { speechSwitch } from "../speech.js";

const READABLE = 0.8;
const SMALLEST = 0.2;

/** Nobody can scroll a TV, so a column shrinks until all of it shows. */
function fit(column, smallest = SMALLEST) {
  let zoom = 1;
  do column.style.setProperty("--zoom", zoom);
  while (column.scrollHeight > column.clientHeight + 1 && (zoom *= 0.93) >= smallest);
  return zoom >= smallest;
}

export function show(page, signal) {
  const [title, table, log] = [h("header.headline"), h("div.panels"), h("section.card.log")];
  const map = mapPanel({ whole: true });
  const now = h("div.column.now", null, outcomePanel(signal), promptPanel(signal));
  const state = h("div.column.state", null, table);
  const controls = h("div.controls", null, speechSwitch(), h("a", { href: "#play" }, "Leave the big screen"));
  const screen = h("div.tv", null, title, now, map.element, state, h("div.lately", null, cameraPanel(signal), log), controls);
  const refit = () => {
    // A full table first gives up its lesser numbers, and only then the size of its type.
    screen.classList.remove("crowded");
    if (!fit(state, READABLE)) {
      screen.classList.add("crowded");
      fit(state);
    }
    fit(now);
  };
  fill(page, screen);
  addEventListener("resize", refit, { signal });
  let drawn;
  follow(({ game }) => {
    if (game !== drawn) {
      drawn = game;
      const view = game.view ?? { headline: "No game is open yet", stats: [], panels: [] };
      fill(title, h("div", null, h("p.eyebrow", null, game.title ?? "Tableside"), h("h1", null, view.headline)), tableStats(view));
      fill(table, tablePanels(view), rulesInForce(game.house_rules));
      fill(log, logList(game.log.filter((line) => !line.automatic).slice(0, 8))).hidden = !game.match;
      screen.classList.toggle("mapped", Boolean(view.map));
      map.show(view.map);
      refit();
    } else fit(now);
  }, signal);
}
