// The big screen: everything at once, with nothing to press.

import { fill, h } from "../dom.js";
import { follow } from "../live.js";
import { cameraPanel } from "../play/camera.js";
import { logList } from "../play/log.js";
import { mapPanel } from "../play/map.js";
import { outcomePanel } from "../play/outcome.js";
import { promptPanel } from "../play/prompt.js";
import { tablePanels, tableStats } from "../play/table.js";
import { speechSwitch } from "../speech.js";

const SMALLEST = 0.5;

/** Nobody can scroll a TV, so a column shrinks until all of it shows. */
function fit(column) {
  let zoom = 1;
  do column.style.setProperty("--zoom", zoom);
  while (column.scrollHeight > column.clientHeight + 1 && (zoom -= 0.05) >= SMALLEST);
}

export function show(page, signal) {
  const [title, table, log] = [h("header.headline"), h("div.panels"), h("section.card.log")];
  const map = mapPanel({ whole: true });
  const now = h("div.column.now", null, outcomePanel(signal), promptPanel(signal));
  const state = h("div.column.state", null, table);
  const controls = h("div.controls", null, speechSwitch(), h("a", { href: "#play" }, "Leave the big screen"));
  const screen = h("div.tv", null, title, now, map.element, state, h("div.lately", null, cameraPanel(signal), log), controls);
  const refit = () => [now, state].forEach(fit);
  fill(page, screen);
  addEventListener("resize", refit, { signal });
  let drawn;
  follow(({ game }) => {
    if (game !== drawn) {
      drawn = game;
      const view = game.view ?? { headline: "No game is open yet", stats: [], panels: [] };
      fill(title, h("div", null, h("p.eyebrow", null, game.title ?? "Tableside"), h("h1", null, view.headline)), tableStats(view));
      fill(table, tablePanels(view));
      fill(log, logList(game.log.filter((line) => !line.automatic).slice(0, 8))).hidden = !game.match;
      screen.classList.toggle("mapped", Boolean(view.map));
      map.show(view.map);
    }
    refit();
  }, signal);
}
