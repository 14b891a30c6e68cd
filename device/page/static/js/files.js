// Controls for files in and out.

import { h } from "./dom.js";

export function filePicker(label, accept, take) {
  const onchange = async ({ target }) => {
    try {
      if (target.files[0]) await take(target.files[0]);
    } finally {
      // So that the same file, once mended, can be picked again.
      target.value = "";
    }
  };
  return h("label.button", null, label, h("input.unseen", { type: "file", accept, onchange }));
}

export const downloadLink = (label, href) => h("a.button", { href, download: "" }, label);
