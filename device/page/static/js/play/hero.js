// The hero that this phone plays: shown first, and told when it is their turn.

import { sheet } from "../dialogs.js";
import { button, h } from "../dom.js";

/**
 * @typedef {{name: string, player: string, stats: object[], tags: string[], note: string}} Piece
 * @typedef {{title: string, rows: (Piece | null)[][]}} Panel
 * @typedef {{game: string, prompt: object | null, view: {turn: string, panels: Panel[]}}} Game
 */

const TITLE = document.title;
const BUZZ_MS = 150;
let wasMyTurn = false;

/** @param {Game} game */
const heroes = (game) => game.view.panels.flatMap((panel) => panel.rows.flat()).flatMap((piece) => (piece?.player ? [piece] : []));

/** @param {Game} game */
const mine = (game) => heroes(game).find((piece) => piece.player === localStorage.getItem(`hero of ${game.game}`));

/**
 * The view, with this phone's hero on top. Their name stays behind, to keep their place in the turn order.
 * @param {Game} game
 */
export function mineFirst(game) {
  const hero = mine(game);
  if (!hero) return game.view;
  const named = { ...hero, stats: [], tags: [], note: "" };
  const others = game.view.panels.map((panel) => ({ ...panel, rows: panel.rows.map((row) => row.map((piece) => (piece === hero ? named : piece))) }));
  return { ...game.view, panels: [{ title: "Your hero", rows: [[hero]] }, ...others] };
}

/**
 * @param {Game} game
 * @param {() => void} picked
 */
export function heroButton(game, picked) {
  const names = heroes(game).map((piece) => piece.player);
  const pick = async () => {
    const name = await sheet("Who are you playing?", (/** @type {(name: string) => void} */ close) =>
      h("div.options", null, [...names, ""].map((one) => button(one || "Nobody: show the table", () => close(one), { class: "option" }))),
    );
    if (name === undefined) return;
    localStorage.setItem(`hero of ${game.game}`, name);
    picked();
  };
  const hero = mine(game);
  return names.length > 0 && button(hero ? `You: ${hero.player}` : "Pick your hero", pick, { class: "small", "data-key": "hero" });
}

/**
 * Words for the toolbar, or none. The tab's title says it too, and the phone buzzes as the turn comes.
 * @param {Game | null} game
 */
export function callToTurn(game) {
  const hero = game?.prompt && mine(game);
  const call = hero && hero.player === game.view.turn ? `Your turn, ${hero.player}` : "";
  if (call && !wasMyTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  wasMyTurn = Boolean(call);
  document.title = call || TITLE;
  return call;
}
