// The house rules that the open game is played by.

import { h } from "../dom.js";
import { tappable } from "./terms.js";

/** @param {{label: string, help: string}[]} rules */
export function rulesInForce(rules) {
  const tags = rules.map(({ label, help }) => h("li", null, tappable(label, `${label}: ${help}`)));
  return rules.length > 0 && h("div.in-force", null, h("span.note", null, "House rules"), h("ul.tags", null, tags));
}
