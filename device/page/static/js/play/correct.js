// Correcting an earlier roll. What it comes to, and what it would drop, is shown first.

import { get, post, Refusal } from "../api.js";
import { sheet } from "../dialogs.js";
import { button, fill, h, note, plural, row, typeset } from "../dom.js";
import { live } from "../live.js";
import { answerForm } from "./answers.js";
import { noticeBlock } from "./outcome.js";

export function correct({ position, asked, value: current, summary }) {
  const { match } = live.game;

  /** Other phones may have moved since the sheet opened, so each plan starts from the game as it is now. */
  async function workOut(value) {
    const correction = { id: live.game.id, position, value };
    const [line] = live.game.match === match ? await get(`/page/matches/${match}/log?before=${position + 1}`) : [];
    if (line?.position !== position || line.summary !== summary) throw new Refusal("That move has been undone or corrected meanwhile.");
    return [correction, await post("/page/correction/plan", correction)];
  }

  return sheet("Correct it", (close) => {
    const body = h("div.stack");
    const plan = async (value) => show(...(await workOut(value)));
    const show = (planned, shown) => {
      const { summary: change, dropped, notices, then_asks: thenAsks } = shown;
      const told = notices.filter((notice) => !notice.quiet);
      const make = async () => {
        const [correction, now] = planned.id === live.game.id ? [planned, shown] : await workOut(planned.value);
        if (JSON.stringify([now.dropped, now.notices]) === JSON.stringify([dropped, notices])) return post("/page/correction", correction).then(close);
        show(correction, now);
        throw new Refusal("Play has moved on, and this now comes out differently. Check it, then tap again.");
      };
      const apply = button("Make the correction", make, { class: "primary" });
      fill(
        body,
        h("p", null, change),
        told.map((notice) => noticeBlock(notice, asked.die?.kind)),
        !told.length && thenAsks && h("p", null, `The outcome waits for an answer to “${typeset(thenAsks)}”.`),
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
