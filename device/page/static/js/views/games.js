// Starting a game, with its house rules.

import { get, post } from "../api.js";
import { button, fill, h, note, refill, row, whenChanged } from "../dom.js";
import { keepFresh } from "../live.js";

let starting = false;
const unfolded = new Set();

async function start(body) {
  if (starting) return;
  starting = true;
  await post("/page/start", body).finally(() => (starting = false));
  location.hash = "#play";
}

function houseRules(game) {
  const summary = h("summary");
  const on = new Set(game.switched_on);
  const count = () => fill(summary, `House rules and options (${on.size} on)`);
  const switches = game.switches.map((rule) => {
    const onchange = async ({ target }) => {
      try {
        await post("/page/switch", { game: game.id, switch: rule.id, on: target.checked });
        target.checked ? on.add(rule.id) : on.delete(rule.id);
      } finally {
        target.checked = on.has(rule.id);
        count();
      }
    };
    const box = h("input", { type: "checkbox", checked: on.has(rule.id), onchange, "data-key": `${game.id} ${rule.id}` });
    return h("label.tick", null, box, h("span", null, rule.label, h("small", null, rule.help)));
  });
  const ontoggle = ({ target }) => (target.open ? unfolded.add(game.id) : unfolded.delete(game.id));
  return h("details", { open: unfolded.has(game.id), ontoggle }, count(), note("They hold for games started from now on."), switches);
}

const gameCard = (game) =>
  h(
    "section.card.game",
    { "aria-label": game.title },
    h("h2", null, game.title),
    row(
      game.campaigns.map(({ match, label }) =>
        button(`Go on: ${label}`, () => start({ game: game.id, continues: match }), { class: "primary" }),
      ),
      game.same_table && button("Same table as before", () => start({ game: game.id, same_table: true })),
      button("New game", () => start({ game: game.id })),
      game.just_dice && button("Just the dice", () => start({ game: game.id, just_dice: true })),
    ),
    game.switches.length > 0 && houseRules(game),
  );

export function show(page, signal) {
  const redraw = whenChanged(([games, unfinished]) => draw(page, games, unfinished));
  return keepFresh(async () => {
    const [games, matches] = await Promise.all([get("/page/games"), get("/page/matches")]);
    const latest = matches.find((match) => !match.ending && !match.just_dice);
    redraw([games, latest && { id: latest.id, title: latest.title, headline: latest.headline }]);
  }, signal);
}

function draw(page, games, unfinished) {
  const resume = async () => {
    await post(`/page/matches/${unfinished.id}/open`);
    location.hash = "#play";
  };
  const practice = (game, at) =>
    button(
      at ? `Practise ${game.title}` : "Try a practice fight",
      () => start({ game: game.id, practice: true }),
      { class: !at && !unfinished && "primary" },
    );
  refill(
    page,
    h(
      "section.welcome",
      null,
      h("h1", null, "What shall we play?"),
      note("Every game saves itself after each move. Starting another loses nothing."),
      row(
        unfinished && button(`Continue ${unfinished.name || unfinished.title}: ${unfinished.headline}`, resume, { class: "primary" }),
        games.filter((game) => game.practice).map(practice),
      ),
    ),
    h("div.tiles", null, games.map(gameCard)),
  );
}
