// Correcting an earlier roll. What it comes to, and what it would drop, is shown first.

import { post } from "../api.js";
import { sheet } from "../dialogs.js";
import { button, fill, h, note, plural, row, typeset } from "../dom.js";
import { answerForm } from "./answers.js";
import { noticeBlock } from "./outcome.js";

export function correct(id, { position, asked, value: current, summary }) {
  return sheet("Correct it", (close) => {
    const body = h("div.stack");
    const plan = async (value) => {
      const correction = { id, position, value };
      const { summary: change, dropped, notices } = await post("/page/correction/plan", correction);
      const apply = button("Make the correction", () => post("/page/correction", correction).then(close), { class: "primary" });
      fill(
        body,
        h("p", null, change),
        notices.filter((notice) => !notice.quiet).map((notice) => noticeBlock(notice, asked.die?.kind)),
        dropped.length
          ? h("div.question", null, h("h3", null, `⚠ This drops ${plural(dropped.length, "later move")}`), h("ul", null, dropped.map((move) => h("li", null, typeset(move)))))
          : note("No later move is lost."),
        row(apply, button("Back", ask)),
      );
      apply.focus();
    };
    const ask = () => fill(body, note(typeset(summary)), answerForm(asked, plan, { current }));
    return ask();
  });
}
