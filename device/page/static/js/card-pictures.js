// Cards from the phone's camera or a scan, and each card's picture.

import { post, query, Refusal, upload } from "./api.js";
import { sheet, toast } from "./dialogs.js";
import { field, fill, form, h, note, plural, row } from "./dom.js";

/** @typedef {{name: string, label: string, low?: number, high?: number}} Field */
/** @typedef {{name: string, noun: string, fields: Field[]}} Deck */
/** @typedef {{found: string, name: string, known_in: ?string, fields: Record<string, number>}} Found */

// As in routes/card_pictures.py.
const MOST_PIXELS = 2_000_000;
const MOST_BYTES = 4_000_000;
const MOST_CARDS = 60;

/**
 * @param {string} game
 * @param {?number} look
 */
export const cardPicture = (game, look) =>
  look && h("img.look", { src: `/page/cards/look.jpg?${query({ game, look })}`, alt: "", loading: "lazy" });

/** @param {File} file */
async function scaledDown(file) {
  const photo = await createImageBitmap(file).catch(() => {
    throw new Refusal("It is not a picture. Use JPEG or PNG.", 400);
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (photo.width * photo.height)));
  const [width, height] = [photo.width, photo.height].map((side) => Math.max(1, Math.floor(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, width, height);
  photo.close();
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.93));
}

/**
 * One card that was found: its picture, and what was read on it, to be checked.
 * @param {string} game
 * @param {Deck} deck
 * @param {Found} card
 */
function foundCard(game, deck, card) {
  const wanted = h("input", { type: "checkbox", checked: !card.known_in });
  const name = h("input", { value: card.name, maxlength: 60, required: !card.known_in });
  wanted.addEventListener("change", () => name.toggleAttribute("required", wanted.checked));
  const numbers = deck.fields
    .filter((one) => one.name in card.fields)
    .map((one) => ({ one, input: h("input", { type: "number", min: one.low, max: one.high, value: card.fields[one.name] }) }));
  const element = h(
    "div.found",
    { role: "group", "aria-label": card.name || "A card with no title" },
    h("img.look", { src: `/page/cards/found.jpg?${query({ found: card.found })}`, alt: "" }),
    h(
      "div.stack",
      null,
      h("label.row", null, wanted, "Keep it"),
      card.known_in && note(card.known_in === deck.name ? "The camera knows it already." : `It is known in another deck: ${card.known_in}.`),
      field("Name", name),
      numbers.map(({ one, input }) => field(one.label, input)),
    ),
  );
  const keep = async () => {
    if (!wanted.checked || !element.isConnected) return 0;
    const fields = Object.fromEntries(numbers.filter(({ input }) => input.value).map(({ one, input }) => [one.name, input.value]));
    await post("/page/cards/keep", { game, deck: deck.name, name: name.value, found: card.found, fields });
    element.remove();
    return 1;
  };
  return { element, keep };
}

/**
 * @param {string} game
 * @param {Deck} deck
 * @param {File[]} files
 */
function addFromPictures(game, deck, files) {
  return sheet(`From pictures: ${deck.noun}`, (/** @type {() => void} */ close) => {
    const [list, progress] = [h("div.stack"), h("p.note", { role: "status" })];
    const save = h("button.primary", { disabled: true }, "Keep them");
    /** @type {ReturnType<typeof foundCard>[]} */
    const cards = [];
    let kept = 0;

    const readAll = async () => {
      for (const [at, file] of files.entries()) {
        if (at && !list.isConnected) return;
        fill(progress, `Reading picture ${at + 1} of ${files.length}…`);
        try {
          if (cards.length >= MOST_CARDS) throw new Refusal("Keep these first, and then add it again.", 400);
          /** @type {{cards: Found[]}} */
          const read = await upload(`/page/cards/photo?${query({ game, deck: deck.name })}`, await scaledDown(file), MOST_BYTES);
          if (!read.cards.length) throw new Refusal("No card was found. Lay it whole on a plain surface.", 400);
          for (const card of read.cards.slice(0, MOST_CARDS - cards.length).map((one) => foundCard(game, deck, one))) {
            cards.push(card);
            list.append(card.element);
          }
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          list.append(h("p.warning", null, `${file.name}: ${error.message}`));
        }
      }
      fill(progress, cards.length > 0 && "Check each name and number against its card. Two of one name become one card.");
      save.disabled = !cards.length;
    };
    const keepAll = async () => {
      for (const card of cards) kept += await card.keep();
      close();
      toast(`Kept ${plural(kept, "card")}.`);
    };
    readAll();
    return form(keepAll, list, progress, row(save));
  });
}

/**
 * @param {string} game
 * @param {Deck} deck
 * @param {() => unknown} changed
 */
export function picturePicker(game, deck, changed) {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length) await addFromPictures(game, deck, files).then(changed);
  };
  return h("label.button", null, "Add from photos or scans", h("input.unseen", { type: "file", accept: "image/*", multiple: true, onchange }));
}
