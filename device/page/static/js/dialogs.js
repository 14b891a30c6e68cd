// Dialogs and the toast.

import { button, fill, h, row } from "./dom.js";

let toastTimer;

export function toast(text, tone = "good") {
  const sheet = [...document.querySelectorAll("dialog[open] .refused")].at(-1);
  if (sheet && tone === "bad") {
    fill(sheet, text).scrollIntoView({ block: "nearest" });
    return;
  }
  const element = document.getElementById("toast");
  fill(element, h("p", { class: tone, onclick: () => fill(element) }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 3000 + 60 * text.length);
}

/** `content(close)` builds the body. Resolves with what `close` was given, or undefined if dismissed. */
export function sheet(title, content) {
  return new Promise((resolve) => {
    const close = (result) => {
      dialog.close();
      dialog.remove();
      resolve(result);
    };
    const dismiss = button("✕", () => close(), { class: "quiet", "aria-label": "Close" });
    // A stray tap must not throw away what has been typed.
    let edited = false;
    const dialog = h(
      "dialog",
      {
        "aria-label": title,
        onclose: () => close(),
        oninput: ({ target }) => (edited ||= Boolean(target.form)),
        onmousedown: (event) => event.target === dialog && !edited && close(),
      },
      h("div", null, h("header", null, h("h2", null, title), dismiss), content(close), h("p.refused", { role: "alert" })),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const confirm = (title, body, yes) =>
  sheet(title, (close) => [
    typeof body === "string" ? h("p", null, body) : body,
    row(button(yes, () => close(true), { class: "primary" }), button("Cancel", () => close(false))),
  ]);
