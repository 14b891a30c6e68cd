// A game's view: its stats, and panels of pieces. `adjust` makes the numbers tappable.

import { toast } from "../dialogs.js";
import { h, typeset } from "../dom.js";
import { swatch } from "./answers.js";
import { explained, meaning } from "./terms.js";

const MOST_PIPS = 16;

function statBlock(stat, adjust, owner = "") {
  const hasBar = stat.most > 0 && typeof stat.value === "number";
  const tappable = adjust && stat.dial;
  const figure = `${stat.value}${stat.most === null ? "" : ` of ${stat.most}`}${stat.assumed ? ", assumed" : ""}`;
  const tap = { type: "button", onclick: () => adjust(stat), "data-key": stat.dial, "aria-label": `Adjust ${owner} ${stat.label}: ${figure}` };
  const share = hasBar && `${Math.min(Math.max(stat.value / stat.most, 0), 1) * 100}%`;
  const line = meaning(stat.label);
  return h(
    tappable ? "button.stat" : "div.stat",
    { ...(tappable ? tap : line && { onclick: () => toast(line) }), class: [hasBar && "gauge", String(stat.value).length > 5 && "worded"] },
    h("span.label", null, stat.label),
    h("b", null, typeset(String(stat.value)), stat.most !== null && h("small", null, `/${stat.most}`), stat.assumed && h("abbr", { title: "assumed" }, "*")),
    hasBar && h("span.bar", { "--share": share, "--pips": stat.most <= MOST_PIPS ? stat.most : 1 }),
  );
}

function pieceCard(piece, adjust) {
  if (!piece) return h("div.gap");
  return h(
    "article.piece",
    { class: [piece.active && "active", piece.out && "out"], "aria-label": piece.name, "aria-current": piece.active || null },
    h("h3", null, piece.active && h("span.pointer", { "aria-hidden": true }, "▶"), swatch(piece.colour), piece.name, piece.out && h("span.unseen", null, " (out)")),
    piece.stats.length > 0 && h("div.stats", null, piece.stats.map((stat) => statBlock(stat, adjust, piece.name))),
    piece.tags.length > 0 && h("ul.tags", null, piece.tags.map((tag) => h("li", null, explained(tag)))),
    piece.note && h("p.note", null, typeset(piece.note)),
  );
}

function panelBlock(panel, adjust) {
  const columns = Math.max(1, ...panel.rows.map((pieces) => pieces.length));
  const rows = panel.rows.map((pieces) => h("div.pieces", null, pieces.map((piece) => pieceCard(piece, adjust))));
  return h(
    "section.panel",
    { class: panel.grid && "formation", "--columns": columns },
    h("h2", null, panel.title),
    h("div.rows", null, rows),
  );
}

export function tablePanels(view, adjust) {
  const pieces = view.panels.flatMap((panel) => panel.rows.flat());
  const assumes = [...view.stats, ...pieces.flatMap((piece) => piece?.stats ?? [])].some((stat) => stat.assumed);
  return [
    view.panels.map((panel) => panelBlock(panel, adjust)),
    assumes && h("p.note", null, "* Assumed: not from the rulebook or from your cards."),
  ];
}

export const tableStats = (view, adjust) => h("div.stats", null, view.stats.map((stat) => statBlock(stat, adjust)));
