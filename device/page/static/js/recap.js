// A finished game's figures, a row for each hero.

import { h, note } from "./dom.js";

/**
 * @typedef {object} Hero
 * @property {string} name
 * @property {number} damage
 * @property {number | null} best
 * @property {number | null} worst
 * @property {number} successes
 * @property {number | null} expected
 * @property {string} luck
 */

/** @param {Hero} hero */
const luckOf = ({ luck, successes, expected }) =>
  h("td", null, luck || "–", luck && h("small", null, `${successes} − ${expected}`));

/** @param {{heroes: Hero[], whole: boolean}} recap */
export function recapTable({ heroes, whole }) {
  if (!heroes.length) return [];
  const withOdds = heroes.some((hero) => hero.luck);
  const headings = ["Hero", "Damage", "Best roll", "Worst roll", ...(withOdds ? ["Luck"] : [])];
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const rows = heroes.map((hero) => {
    const cells = [hero.damage, hero.best, hero.worst].map((number) => h("td", null, String(number ?? "–")));
    return h("tr", null, h("th", { scope: "row" }, hero.name), cells, withOdds && luckOf(hero));
  });
  return [
    h("table.recap", null, h("thead", null, h("tr", null, head)), h("tbody", null, rows)),
    withOdds && note("Luck is the successes rolled, less those that the odds gave."),
    !whole && note("Counted since the update, during this game."),
  ];
}
