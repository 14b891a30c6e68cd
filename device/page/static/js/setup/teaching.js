// Teaching a die: throw it, and name the face in each picture.

import { get, post, query } from "../api.js";
import { cardFields } from "../card-fields.js";
import { confirm, sheet } from "../dialogs.js";
import { button, field, fill, form, h, note, plural, refill, row, section } from "../dom.js";
import { downloadLink } from "../files.js";
import { follow, live } from "../live.js";
import { actButton } from "../play/simulator.js";

const nameAnother = () =>
  sheet("Another die", (close) => {
    const [kind, faces] = [h("input", { required: true, maxlength: 60 }), h("input", { required: true })];
    const named = () => [...new Set(faces.value.split(/[,;]/).map((name) => name.trim()).filter(Boolean))];
    const finish = () => close({ kind: kind.value.trim(), about: "your own", own: true, faces: named().map((name) => ({ name, examples: [] })) });
    return form(finish, field("Its name", kind), field("Its faces", faces, "With commas between: sword, shield, blank"), row(h("button.primary", null, "Add it")));
  });

/** Asks what a new face shows, and resolves with true once that is saved as its card. */
async function describe({ game, deck: deckName }, { name }) {
  const deck = (await get(`/page/cards?${query({ game })}`)).decks.find((one) => one.name === deckName);
  return sheet("What does this face show?", (close) => {
    const fields = cardFields(deck, deck.cards.find((card) => card.name === name) ?? {});
    for (const control of fields.querySelectorAll("[name]")) control.required = true;
    const save = async ({ target }) => {
      await post("/page/cards/save", { game, deck: deckName, name, fields: Object.fromEntries(new FormData(target)) });
      close(true);
    };
    return form(save, fields, row(h("button.primary", null, "Save")));
  });
}

const loosely = (name) => name.toLowerCase().split(/\s+/).join(" ");
const faceName = ({ name, note: about }) => (about ? `${name}: ${about}` : name);

export function teachingSection(signal) {
  const choice = h("select", { onchange: () => draw() });
  const [lesson, pictures] = [h("div.stack", { "aria-live": "polite" }), h("div.stack")];
  const named = new Set();
  // The device knows a face only once it has a picture of it.
  let added = JSON.parse(localStorage.getItem("dice-begun") ?? "[]");
  const keepAdded = (list) => localStorage.setItem("dice-begun", JSON.stringify((added = list)));
  const evidence = h("div.stack");
  let dice = [];
  let wanted, teaching, reading;

  async function load(kind = choice.value) {
    let corrections;
    ({ dice, wanted, corrections } = await get("/page/dice"));
    fill(
      evidence,
      corrections > 0 && note(`The camera was corrected in ${plural(corrections, "picture")}. They show only the tray or the board, and help to improve the reader if you send them in.`),
      corrections > 0 && row(downloadLink("Download the corrected pictures", "/page/dice/corrections.zip")),
    );
    for (const own of structuredClone(added)) {
      const stored = dice.find((die) => loosely(die.kind) === loosely(own.kind));
      if (!stored) dice.push(own);
      else if (stored.own) stored.faces.push(...own.faces.filter(({ name }) => !stored.faces.some((face) => loosely(face.name) === loosely(name))));
    }
    fill(choice, dice.map((die) => h("option", { value: die.kind, selected: loosely(die.kind) === loosely(kind) }, `${die.kind} (${die.about})`)));
    draw();
  }

  // The OLED waits in its home menu meanwhile, so that no game takes these throws for rolls.
  async function setTeaching(on) {
    teaching = on;
    for (const mark of live.device?.reading?.marks ?? []) named.add(mark.die);
    await post("/page/oled", { home: on });
    draw();
  }

  async function forget(die, example) {
    const what = example ? "Forget this picture?" : "Forget all of its pictures?";
    if (!(await confirm(die.kind, what, "Forget"))) return;
    await post("/page/dice/forget", { kind: die.kind, example });
    if (!example) keepAdded(added.filter(({ kind }) => loosely(kind) !== loosely(die.kind)));
    await load();
  }

  function question(die, picture) {
    const known = die.faces.filter((face) => !die.deck || face.note);
    const fresh = die.faces.find((face) => !known.includes(face));
    const answer = (face) => async () => {
      if (face && face === fresh && !(await describe(die, face))) return;
      if (face) await post("/page/dice/teach", { kind: die.kind, face: face.name, picture });
      named.add(picture);
      await load();
    };
    return h(
      "div.question",
      null,
      row(h("img.portrait", { src: `/page/dice/seen.jpg?${query({ picture })}`, alt: "The die, as the camera sees it" }), h("h3", null, "Which face is up?")),
      row(known.map((face) => button(faceName(face), answer(face))), fresh && button("A new face", answer(fresh)), button("Skip", answer(), { class: "quiet" })),
    );
  }

  function faceRow(die, face) {
    const picture = (id) =>
      button(h("img", { src: `/page/dice/example.jpg?${query({ kind: die.kind, id })}`, alt: "", loading: "lazy" }), () => forget(die, id), {
        "aria-label": `Forget this picture of ${face.name}`,
      });
    const owed = die.standard ? 0 : wanted - face.examples.length;
    return h("div", null, h("p", null, faceName(face), " ", owed > 0 && h("span.badge", null, `${owed} more wanted`)), h("div.portraits", null, face.examples.map(picture)));
  }

  function draw() {
    const die = dice.find(({ kind }) => kind === choice.value);
    if (!die) return;
    const unnamed = teaching ? (reading?.marks ?? []).map((mark) => mark.die).filter((name) => name && !named.has(name)) : [];
    const simulated = live.device && live.device.simulated_acts !== null;
    refill(
      lesson,
      die.deck && note("You say what each face shows when it first comes up. Change it later under Cards."),
      teaching && !unnamed.length && h("p.status", null, "Throw the die, or place it somewhere new."),
      unnamed.map((picture) => question(die, picture)),
      row(
        button(teaching ? "Stop teaching" : "Start teaching", () => setTeaching(!teaching), { class: "primary", "data-key": "teach" }),
        teaching && simulated && actButton("Throw the simulated die", { act: "throw", kind: die.kind }),
        (die.own || die.faces.some((face) => face.examples.length)) && button("Forget this die", () => forget(die)),
      ),
    );
    fill(pictures, h("div.tiles", null, die.faces.filter((face) => !die.standard || face.examples.length).map((face) => faceRow(die, face))));
  }

  async function addAnother() {
    const die = await nameAnother();
    if (!die) return;
    keepAdded([...added, die]);
    await load(die.kind);
  }

  follow(({ device }) => {
    const changed = device.reading?.number !== reading?.number;
    reading = device.reading;
    if (changed) draw();
  }, signal);
  signal.addEventListener("abort", () => teaching && post("/page/oled", { home: false }));
  load();
  return section("Teach a die", row(field("Die", choice), button("Another die", addAnother)), lesson, pictures, evidence);
}
