// What to try next in a practice fight.

import { h } from "../dom.js";

/** @param {{title: string, text: string}[]} tips */
export const lessonTips = (tips) =>
  tips.map(({ title, text }) => h("p.tip", null, h("b", null, title), " ", text));
