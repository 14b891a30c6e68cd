// Each game's cards: forms, import and export.

import { get, post, query, upload } from "../api.js";
import { cardFields, fallback, shown, valueIn } from "../card-fields.js";
import { cardPicture, picturePicker } from "../card-pictures.js";
import { confirm, sheet, toast } from "../dialogs.js";
import { button, field, fill, form, h, note, plural, row, section } from "../dom.js";
import { downloadLink, filePicker } from "../files.js";
import { live } from "../live.js";

const MOST_SHOWN = 200;

function editCard(game, deck, card = { name: "" }) {
  return sheet(card.name || `New: ${deck.noun}`, (close) => {
    const name = h("input", { value: card.name, required: true, maxlength: 60, autofocus: !card.name });
    const identity = () => ({ game, deck: deck.name, name: card.name || name.value });
    const save = async ({ target }) => {
      const renamed = card.name && name.value.trim() !== card.name;
      const { twin } = card.name && !renamed ? {} : await get(`/page/cards/twin?${query({ game, deck: deck.name, name: name.value })}`);
      if (twin && twin !== card.name) {
        const [what, yes] = card.name
          ? [`Merge ${card.name} into it? It keeps its own values, and takes those that it lacks.`, "Merge them"]
          : ["The values that you gave here replace its own.", "Change it"];
        if (!(await confirm(twin, `You have a card of this name already. ${what}`, yes))) return;
      }
      // Only what was changed here: the game may have learnt other values since the form opened.
      const changed = [...new FormData(target)].filter(([key, value]) => value.trim() !== String(valueIn(card.own, key) ?? ""));
      await post("/page/cards/save", { ...identity(), fields: Object.fromEntries(changed) });
      if (renamed) await post("/page/cards/rename", { ...identity(), to: name.value });
      close();
    };
    const forget = async () => {
      if (!(await confirm(card.name, "Forget the values that you gave? A game in play keeps those that it has used.", "Forget them"))) return;
      await post("/page/cards/delete", identity());
      close();
    };
    const forgetLook = async () => {
      if (!(await confirm(card.name, "The camera will not know it until it is shown again. Its values stay.", "Forget its look"))) return;
      await post("/page/cards/forget-looks", identity());
      close();
    };
    return form(
      save,
      cardPicture(game, card.look),
      !card.fixed && field("Name", name),
      cardFields(deck, card),
      row(h("button.primary", null, "Save"), card.own && button("Forget", forget), card.look && button("Forget its look", forgetLook)),
    );
  });
}

function cardButton(game, deck, card, onclick) {
  let assumes = false;
  const facts = deck.fields.flatMap((one) => {
    const own = valueIn(card.own, one.name);
    const [value, source] = own === undefined ? fallback(card, one) : [own];
    assumes ||= source === "assumed";
    return value === undefined ? [] : `${one.label}: ${shown(one, value)}${source === "assumed" ? "*" : ""}`;
  });
  const name = h("span", null, card.name, " ", assumes && h("span.badge", null, "* assumed"));
  return button([cardPicture(game, card.look), name, h("small", null, facts.join(" · ") || "Nothing entered yet")], onclick, { class: "option" });
}

export async function show(page) {
  const games = await get("/page/games");
  const options = games.map(({ id, title }) => h("option", { value: id }, title));
  const gameChoice = h("select", { value: live.game?.game ?? games[0].id, onchange: () => (loading = load()) }, options);
  const deckChoice = h("select", { onchange: draw });
  const search = h("input", { type: "search", oninput: draw });
  const [list, files, refused] = [h("div.stack"), h("div.row"), h("p.refused", { role: "alert" })];
  let game, decks, mostBytes, loading;

  async function load() {
    const wanted = gameChoice.value;
    const loaded = await get(`/page/cards?${query({ game: wanted })}`);
    if (wanted !== gameChoice.value) return;
    [game, decks, mostBytes] = [wanted, loaded.decks, loaded.most_bytes];
    const kept = deckChoice.value;
    fill(deckChoice, decks.map(({ name, noun, cards }) => h("option", { value: name, selected: name === kept }, `${noun} (${cards.length})`)));
    draw();
  }

  async function importFile(file) {
    fill(refused);
    try {
      await loading;
      const where = query({ game, deck: deckChoice.value, filename: file.name });
      const { decks: into, changes, notes } = await upload(`/page/cards/preview?${where}`, file, mostBytes);
      const lines = changes.map((line) => (line.startsWith(" ") ? note(line) : h("h3", null, line)));
      if (!(await confirm(file.name, h("div.stack", null, notes.map((line) => h("p", null, line)), lines), "Import"))) return;
      const { cards } = await upload(`/page/cards/import?${where}`, file, mostBytes);
      toast(`Imported ${plural(cards, "card")}.`);
      if (into.length && !into.includes(deckChoice.value)) deckChoice.value = into[0];
    } catch (error) {
      fill(refused, `Nothing was imported. ${error.message}`);
    }
    await load();
  }

  function draw() {
    const deck = decks.find(({ name }) => name === deckChoice.value);
    if (!deck) return [fill(list, note("This game needs no cards.")), fill(files)];
    const edit = (card) => () => editCard(game, deck, card).then(load);
    const found = deck.cards.filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(
      list,
      row(button("Add a card", edit(), { class: "primary" }), picturePicker(game, deck, load)),
      h("div.deck", null, found.slice(0, MOST_SHOWN).map((card) => cardButton(game, deck, card, edit(card)))),
      !found.length && note(deck.cards.length ? "No card has that name." : "None yet."),
      found.length > MOST_SHOWN && note(`${found.length - MOST_SHOWN} more. Search to find them.`),
    );
    fill(
      files,
      filePicker("Import Excel, CSV or TOML", ".xlsx,.csv,.tsv,.txt,.toml", importFile),
      downloadLink("Export this deck (CSV)", `/page/cards/export?${query({ game, deck: deck.name })}`),
      downloadLink("Export all decks (TOML)", `/page/cards/export?${query({ game })}`),
    );
  }

  fill(
    page,
    h("h1", null, "Cards"),
    note("You need not enter any before you play: a game asks for a value when it first needs it, and remembers it."),
    h("section.card", null, row(field("Game", gameChoice), field("Deck", deckChoice), field("Search", search)), list),
    section("Spreadsheets", note("A CSV file holds the deck chosen above, and a workbook has a sheet named after each deck. Export a deck to get its columns. You see what an import changes before it does."), files, refused),
  );
  await load();
}
