// The open prompt. Without a map to offer taps on, it is only to be read, as on the big screen.

import { post } from "../api.js";
import { button, fill, h, note, row, typeset, whenChanged } from "../dom.js";
import { follow } from "../live.js";
import { recapTable } from "../recap.js";
import { answerForm } from "./answers.js";
import { drafts } from "./drafts.js";
import { cameraStatus, deviceQuestion } from "./question.js";
import { lessonTips } from "./lesson.js";
import { simulatorButtons } from "./simulator.js";
import { explained, explainedTarget, tappable } from "./terms.js";

// A tap meant for the prompt before must not answer the one that appeared a blink earlier.
const GRACE_MS = 300;
const MOST_LISTED = 12;

/** Only certainty shows as 0% or 100%. */
function percent(odds) {
  const [ways, outOf = 1] = odds.split("/").map(Number);
  const share = ways / outOf;
  return Math.min(Math.max(Math.round((100 * ways) / outOf), share > 0 ? 1 : 0), share === 1 ? 100 : 99);
}

function stakes(prompt) {
  const dice = `${prompt.count > 1 ? `${prompt.count} × ` : ""}${prompt.die.kind}`;
  const odds = prompt.odds && percent(prompt.odds);
  const owners = [...new Set(prompt.owners.map((owner, at) => (prompt.colours[at] ? `${owner}: ${prompt.colours[at]}` : owner)))];
  return [
    h("p.target", null, h("span.wanted", null, `Roll ${dice}`), prompt.target && h("b", null, explainedTarget(prompt))),
    prompt.odds && h("div.odds", null, h("div.bar", { "--share": `${odds}%` }), h("span", null, h("b", null, tappable(`${odds}%`, `With fair dice, this roll succeeds about ${odds} times in 100.`)), " chance")),
    owners.length > 1 && note(prompt.colours.length ? owners.join(", ") : `Left to right: ${prompt.owners.join(", ")}`),
  ];
}

/** What a throw at this menu would take. It follows the device's cursor while the camera watches. */
function throwAtMenu(prompt, { option, roll }, armed, status) {
  const label = prompt.options.find(({ id }) => id === option).label;
  const verb = { roll: "Throw", cubes: "Flick", order: "Scatter the cubes" }[roll.type];
  return h(
    "div.watching",
    null,
    h("p.status", null, armed ? `${verb} to take: ` : "Selected: ", h("b", null, typeset(label))),
    status && cameraStatus(status),
    roll.type === "roll" && stakes(roll),
  );
}

function listed(prompt) {
  const labels = prompt.options?.map((option) => option.label) ?? [];
  const more = labels.length - MOST_LISTED;
  return h("ul.offered", null, [...labels.slice(0, MOST_LISTED), ...(more > 0 ? [`and ${more} more`] : [])].map((label) => h("li", null, typeset(label))));
}

/** The form can outlive the prompt's id, so `idNow` gives that. */
function controls({ prompt }, device, map, idNow) {
  let sent;
  const submit = async (value) => {
    if (sent === idNow()) return;
    sent = idNow();
    await post("/api/answer", { id: sent, value }).catch((refusal) => {
      sent = undefined;
      throw refusal;
    });
    // A tap far down a long list must not leave the next prompt off the top of a phone.
    if (document.querySelector(".prompt")?.getBoundingClientRect().top < 0) scrollTo(0, 0);
  };
  const preview = (value) => post("/page/preview", { id: idNow(), value });
  const entry = answerForm(prompt, submit, { map, preview, known: device.faces, current: prompt.type === "cubes" ? device.zones : undefined });
  if (prompt.type === "roll") entry.append(row(button("Roll for me", () => post("/page/roll", { id: idNow() }))));
  if (device.untaught) entry.append(note("For the camera to read these faces, ", h("a", { href: "#setup" }, `teach it the ${device.untaught} die`), "."));
  if (!device.watching) return entry;
  const summary = { roll: "Enter the roll instead", cubes: "Enter the cubes instead", order: "Enter the order instead" }[prompt.type];
  return summary ? h("details.by-hand", null, h("summary", null, summary), entry) : entry;
}

const ended = ({ ending, recap }) => [h("p.eyebrow", null, "The game is over"), h("h2", { tabindex: -1 }, ending.title), h("p", null, ending.text), recap && recapTable(recap)];

const afterTheEnd = ({ id, undo, game, match, campaign }) =>
  row(
    campaign && button(`Go on: ${campaign}`, () => post("/page/start", { game, continues: match }), { class: "primary" }),
    h("a.button", { href: "#games" }, campaign ? "Another game" : "Play again"),
    undo && button(`Not over? Take back “${typeset(undo)}”`, () => post("/api/undo", { id })),
  );

export function promptPanel(signal, map) {
  const [heading, throwing, question, hands, entry] = [h("div"), h("div"), h("div"), h("div"), h("div")];
  const element = h("section.card.prompt", { "aria-label": "Prompt" }, heading, throwing, question, hands, entry);
  const draftOr = drafts();
  let shown, graceTimer;

  function settle() {
    element.classList.add("settling");
    clearTimeout(graceTimer);
    graceTimer = setTimeout(() => element.classList.remove("settling"), GRACE_MS);
  }

  follow(({ game, device }) => {
    element.hidden = !game.match;
    if (!game.match) return;
    const { prompt } = game;
    const current = device.id === game.id ? device : { faces: [], choices: [], asking: {} };
    const hadFocus = element.contains(document.activeElement);
    if (shown?.game !== game) {
      fill(heading, lessonTips(game.tips), prompt ? [h("h2", { tabindex: -1 }, explained(prompt.title)), prompt.text && h("p.text", null, explained(prompt.text)), prompt.type === "roll" && stakes(prompt)] : ended(game));
      element.dataset.id = game.id;
      map?.offer([]);
      shown = {
        game,
        question: whenChanged(([, asked]) => fill(question, prompt && deviceQuestion(prompt, asked, Boolean(map)))),
        throwing: whenChanged((wanted) => fill(throwing, wanted && throwAtMenu(prompt, ...wanted))),
        hands: whenChanged((wanted) => fill(hands, wanted && simulatorButtons(...wanted))),
        entry: whenChanged((wanted) => {
          const [untaught, faces, watching, zones] = wanted;
          if (!prompt) return fill(entry, map && afterTheEnd(game));
          const form = map ? draftOr(game, wanted, () => controls(game, { untaught, faces, watching, zones }, map, () => shown.game.id)) : listed(prompt);
          // Putting the same form in again would close a phone's keyboard.
          if (entry.firstChild !== form) fill(entry, form);
        }),
      };
      settle();
    }
    const { turn, asking, choices, selected, in_menu, watching, seen, faces, running_score, camera_works, unlearnt } = current;
    const byCamera = prompt && (["roll", "cubes"].includes(prompt.type) || prompt.by_cubes);
    const byCard = watching === "cards" || seen?.doubt;
    const reading = seen?.doubt?.about?.length ? current.reading : null;
    shown.question([game.id, (byCamera || byCard) && { turn, asking, choices, selected, in_menu, watching, seen, faces, running_score, camera_works, reading }]);
    const armed = seen?.on_throw;
    const onThrow = armed ?? prompt?.on_throw;
    shown.throwing(onThrow && [onThrow, Boolean(armed), armed && seen.status]);
    const thrown = byCamera || unlearnt || watching === "cards" ? prompt : armed?.roll;
    shown.hands(map && thrown && camera_works && !in_menu && device.simulated_acts !== null && [thrown, watching, unlearnt]);
    // Counts that are being entered by hand are not swept away by the camera.
    if (!entry.querySelector("details[open]")) shown.zones = seen?.zones;
    shown.entry(byCamera ? [null, faces, Boolean(watching), shown.zones] : [(unlearnt !== "board" && unlearnt) || null]);
    entry.hidden = Boolean(reading);
    if (hadFocus && !element.contains(document.activeElement)) {
      heading.querySelector("h2").focus({ preventScroll: true });
    }
  }, signal);
  return element;
}
