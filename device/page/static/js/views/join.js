// Pairing, with the code from the OLED or from its QR code.

import { post } from "../api.js";
import { field, fill, form, h, note } from "../dom.js";

export function join(page, scanned) {
  return new Promise((resolve) => {
    const code = h("input.code", { inputmode: "numeric", autocomplete: "one-time-code", required: true, maxlength: 12 });
    const refused = h("p.refused", { role: "alert" });
    const pair = (typed) => post("/api/pair", { code: typed }).then(resolve, (error) => fill(refused, error.message));
    fill(
      page,
      h(
        "section.card.join",
        null,
        h("img", { src: "icon.svg", alt: "" }),
        h("h1", null, "Join the table"),
        note("On the device, choose “Join by phone”. During a game, press back to find it."),
        form(() => pair(code.value), field("The code on its screen", code), h("button.primary", null, "Join")),
        refused,
      ),
    );
    code.focus();
    if (scanned) pair(scanned);
  });
}
