// Past games with their logs, and how the dice have fallen.

import { get, post, query } from "../api.js";
import { confirm, sheet } from "../dialogs.js";
import { button, field, fill, form, h, note, plural, row, section, whenChanged } from "../dom.js";
import { downloadLink } from "../files.js";
import { histogramCard } from "../histogram.js";
import { keepFresh } from "../live.js";
import { logList } from "../play/log.js";
import { recapTable } from "../recap.js";

async function showLog(match) {
  const lines = h("div");
  let before;
  const more = async () => {
    earlier.disabled = true;
    const found = await get(`/page/matches/${match.id}/log?${query({ before })}`).finally(() => (earlier.disabled = false));
    lines.append(logList(found));
    before = found.at(-1)?.position;
    earlier.hidden = !before;
  };
  const earlier = button("Earlier moves", more);
  await more();
  await sheet(match.name || match.title, () => [row(downloadLink("Export (CSV)", `/page/matches/${match.id}/log.csv`)), lines, row(earlier)]);
}

async function showRecap(match) {
  const recap = await get(`/page/matches/${match.id}/recap`);
  await sheet(match.name || match.title, () => [h("h3", null, recap.title), h("p", null, recap.text), recapTable(recap)]);
}

function nameGame(match) {
  return sheet(`Name game ${match.id}`, (close) => {
    const name = h("input", { type: "text", value: match.name, autofocus: true });
    const save = () => post(`/page/matches/${match.id}/name`, { name: name.value }).then(close);
    return form(save, field("Name", name), row(h("button.primary", null, "Save")));
  });
}

function savedGame(match) {
  const open = async () => {
    await post(`/page/matches/${match.id}/open`);
    location.hash = "#play";
  };
  const remove = async () => {
    const lost = `This cannot be undone.${match.campaign ? " What it added to its campaign goes too." : ""}`;
    if (await confirm(`Delete game ${match.id}?`, lost, "Delete it")) await post(`/page/matches/${match.id}/delete`);
  };
  const started = new Date(match.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "article.saved",
    null,
    h(
      "div",
      null,
      h("h3", null, match.name || match.title, " ", h("span.badge", null, match.ending ?? match.headline)),
      note([`Game ${match.id}`, match.name && match.title, match.practice && "Practice", started, plural(match.moves, "move")].filter(Boolean).join(" · ")),
    ),
    row(
      match.ending && button("Recap", () => showRecap(match)),
      button(match.ending ? "Open" : "Continue", open),
      button("Log", () => showLog(match)),
      button("Name", () => nameGame(match)),
      button("Delete", remove),
    ),
  );
}

export async function show(page, signal) {
  const [games, dice] = [h("div.stack"), h("div.tiles", null, note("Counting the rolls…"))];
  const list = whenChanged((matches) => fill(games, matches.length ? matches.map(savedGame) : note("None yet.")));
  let counted;
  const load = async () => {
    const matches = await get("/page/matches");
    list(matches);
    // Counting reads the whole of the open game, which is too much for every move.
    if (counted === matches.length) return;
    const histograms = await get("/page/histograms");
    fill(dice, histograms.length ? histograms.map(histogramCard) : note("The camera has read no rolls yet."));
    counted = matches.length;
  };
  fill(
    page,
    h("h1", null, "History"),
    section("Games", games),
    h("h2", null, "Are the dice fair?"),
    note("Only rolls that the camera read count. Numbered dice of one kind and colour count as one die. Bars are each face’s share of the rolls, whiskers are 95% intervals, and the dashed line is a fair die."),
    dice,
  );
  await keepFresh(load, signal);
}
