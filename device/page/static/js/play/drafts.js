// Answers that are half entered. They outlast other phones' moves, until their question is answered.

/**
 * @typedef {{key: string, type: string, options?: {cell: number[] | null}[]}} Prompt
 * @typedef {{match: number, prompt: Prompt, log: {position: number, source: string}[]}} Game
 */

// An adjusted number changes these, and the answer still fits.
const WORDING = new Set(["text", "target", "odds", "suggestions"]);

export function drafts() {
  /** @type {Map<string, {element: Element, match: number, position: number}>} */
  const kept = new Map();

  /**
   * @param {Game} game
   * @param {unknown} more Whatever else the form is made from.
   * @param {() => Element} make
   */
  return ({ match, prompt, log }, more, make) => {
    const next = log[0].position + 1;
    for (const [name, draft] of kept) {
      const move = log.find(({ position }) => position === draft.position);
      if (draft.match !== match || (draft.position < next && move?.source !== "")) kept.delete(name);
    }
    // A choice has no half, and a form that offers taps on the map must offer them afresh.
    if (prompt.type === "choose" || prompt.options?.some(({ cell }) => cell)) return make();
    const name = JSON.stringify([prompt, more], (key, value) => (WORDING.has(key) ? undefined : value));
    const element = kept.get(name)?.element ?? make();
    kept.set(name, { element, match, position: next });
    return element;
  };
}
