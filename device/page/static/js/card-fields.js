// A card's values: whose they are, and the controls that enter them.

import { field, h } from "./dom.js";

export const valueIn = (values, name) => (values && Object.hasOwn(values, name) ? values[name] : undefined);

/** The value that a game would use if the owner gave none, and where it is from. */
export function fallback(card, { name }) {
  const [printed, assumed] = [valueIn(card.printed, name), valueIn(card.assumed, name)];
  return printed !== undefined ? [printed, "rulebook"] : assumed !== undefined ? [assumed, "assumed"] : [];
}

export const shown = (cardField, value) => cardField.choices?.find(([id]) => id === value)?.[1] ?? String(value);

function control(card, cardField) {
  const [value, source] = fallback(card, cardField);
  const blank = source ? `${shown(cardField, value)} (${source})` : "Not set";
  const own = valueIn(card.own, cardField.name) ?? "";
  const { name, low, high, choices } = cardField;
  if (choices) return h("select", { name, value: own }, [["", blank], ...choices].map(([id, label]) => h("option", { value: id }, label)));
  return h("input", { name, value: own, placeholder: blank, ...(low === undefined ? { maxlength: 60 } : { type: "number", min: low, max: high }) });
}

export const cardFields = (deck, card) => h("div.fields", null, deck.fields.map((one) => field(one.label, control(card, one), one.help)));
