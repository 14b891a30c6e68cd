// Terms and numbers that explain themselves when tapped.

import { sheet, toast } from "../dialogs.js";
import { h, typeset } from "../dom.js";
import { follow } from "../live.js";

/** @type {Record<string, string>} */
let glossary = {};
/** @type {Map<string, string>} */
let terms = new Map();
/** @type {RegExp | null} */
let pattern = null;

/** Call it before any view follows the game, so that each draws with the open game's terms. */
export function followGlossary() {
  follow((/** @type {{game: {glossary: Record<string, string>}}} */ { game }) => {
    if (game.glossary === glossary) return;
    glossary = game.glossary;
    const longestFirst = Object.keys(glossary).sort((a, b) => b.length - a.length);
    terms = new Map(longestFirst.map((term) => [term.toLowerCase(), term]));
    const anyTerm = longestFirst.map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
    // The number in "4 Power" is tapped with its term, but not that in "Monster 1 BP".
    pattern = anyTerm ? new RegExp(`(?<![\\p{L}\\p{N}])(?:(?<!\\p{L} )\\d+ )?(${anyTerm})s?(?![\\p{L}\\p{N}])`, "giu") : null;
  });
}

/** @param {string} found */
function lineFor(found) {
  const term = terms.get(found.toLowerCase());
  return term ? `${term}: ${glossary[term]}` : "";
}

/**
 * The line for a stat's label, such as "Max HP", or nothing.
 * @param {string} label
 */
export function meaning(label) {
  const [first] = pattern ? label.matchAll(pattern) : [];
  return first ? lineFor(first[1]) : "";
}

/**
 * @param {string} text
 * @param {string} line
 */
export const tappable = (text, line) => h("span.term", { onclick: () => toast(line) }, text);

/**
 * The text, typeset, with the first use of each term made tappable.
 * @param {string} plain
 */
export function explained(plain) {
  const text = typeset(plain);
  const parts = [];
  const used = new Set();
  let done = 0;
  for (const found of pattern ? text.matchAll(pattern) : []) {
    const line = lineFor(found[1]);
    if (!line || used.has(line)) continue;
    used.add(line);
    parts.push(text.slice(done, found.index), tappable(found[0], line));
    done = found.index + found[0].length;
  }
  return h("span", null, parts, text.slice(done));
}

/** @param {{target: string, text: string}} roll */
export function explainedTarget({ target, text }) {
  const [, sign, number] = target.match(/^([<>])= (-?\d+)$/) ?? [];
  if (!sign) return explained(target);
  const rule = sign === "<" ? `A die succeeds on ${number} or lower.` : `The sum must reach ${number}.`;
  return tappable(typeset(target), text ? `${rule} (${typeset(text)})` : rule);
}

export const hasGlossary = () => terms.size > 0;

/** All of them, which is also the way there for keyboards and screen readers. */
export function showGlossary() {
  const entries = Object.entries(glossary).map(([term, line]) => [h("dt", null, term), h("dd", null, line)]);
  return sheet("What the terms mean", () => h("dl", { tabindex: 0 }, entries));
}
