// What came of the last move: the roll, the verdict and the working.

import { button, h, refill, row, whenChanged } from "../dom.js";
import { follow } from "../live.js";
import { explained } from "./terms.js";

const TONE_MARKS = { good: "✓", bad: "✗", warning: "!" };
const MOST_SHOWN = 6;

export function die(face, kind) {
  const text = String(face);
  return h("span.die", { class: text.length > 2 && "worded", "data-kind": kind }, text);
}

export function noticeBlock(notice, kind, onCorrect) {
  const mark = TONE_MARKS[notice.tone] && h("span.mark", { role: "img", "aria-label": notice.tone }, TONE_MARKS[notice.tone]);
  const faces = notice.roll.map((face) => die(face, kind));
  const label = `Correct the roll: ${notice.roll.join(", ")}`;
  const dice = onCorrect ? button(faces, onCorrect, { class: "dice", "aria-label": label }) : h("div.dice", null, faces);
  return h(
    "div.notice",
    { class: [notice.tone, faces.length > 2 && "pool"] },
    faces.length > 0 && dice,
    h(
      "div.words",
      null,
      notice.verdict && h("p.verdict", null, mark, explained(notice.verdict)),
      h("p", null, !notice.verdict && mark, explained(notice.text)),
      notice.working.map((line) => h("p.working", null, explained(line))),
    ),
  );
}

const isRoll = (line) => line.asked?.type === "roll";

/** A question about a card can come between a roll and its outcome, which is then told with that answer. */
const rollBehind = (log, line) => log.find((one) => one.position <= line.position && ["roll", "cubes"].includes(one.asked?.type));

/** A roll whose outcome waits for an answer. */
const untold = ({ asked, value }) => ({ roll: value.map((face) => asked.face_labels[face] ?? face), text: asked.title, verdict: "", tone: "plain", working: [] });

/** The last move that had anything to tell, with the remembered answers that followed it. */
function latest(log) {
  const told = [];
  let movesSince = 0;
  for (const [at, line] of log.entries()) {
    told.unshift(...line.notices.filter((notice) => !notice.quiet).map((notice) => ({ notice, line: rollBehind(log, line) })));
    if (line.automatic) continue;
    // A throw at a menu is one move with its roll.
    if (told.length && log.slice(at + 1).find((one) => !one.automatic)?.source === "throw") continue;
    if (told.length) break;
    // Above the question that a later roll led to, an outcome would read as that roll's.
    if (isRoll(line)) return { told: [{ notice: untold(line), line }], old: movesSince > 0 };
    if (line.asked?.type === "cubes") break;
    movesSince += 1;
  }
  // An instruction that has been carried out would only mislead, but a roll is still worth seeing.
  const old = movesSince > 0;
  return { told: told.filter(({ notice }) => !old || notice.verdict || notice.roll.length), old };
}

export function outcomePanel(signal, correct) {
  const element = h("section.card.outcome", { "aria-label": "Latest outcome" });
  const draw = whenChanged((told) => {
    const blocks = told.map(({ notice, line }) =>
      noticeBlock(notice, line?.asked.die?.kind, correct && line && isRoll(line) && (() => correct(line))),
    );
    const earlier = blocks.length - MOST_SHOWN;
    const cubes = correct && told.find(({ notice, line }) => notice.verdict && line?.asked.type === "cubes")?.line;
    refill(
      element,
      earlier > 0 && h("p.note", null, `${earlier} more in the log`),
      blocks.slice(-MOST_SHOWN),
      cubes && row(button("Correct the roll", () => correct(cubes), { class: "small" })),
    );
    element.hidden = !told.length;
    element.classList.toggle("several", told.filter(({ notice }) => notice.verdict).length > 1);
  });
  follow(({ game }) => {
    const { told, old } = latest(game.log);
    draw(told);
    element.classList.toggle("old", old);
  }, signal);
  return element;
}
