// The log, newest first.

import { button, h, typeset } from "../dom.js";
import { explained } from "./terms.js";

const SOURCES = {
  camera: "read by the camera",
  buttons: "by the buttons",
  page: "from the page",
  serial: "over the serial line",
  terminal: "from the terminal",
  device: "rolled by the device",
  remembered: "remembered",
  rulebook: "from the rulebook",
  assumed: "assumed",
  throw: "taken by the throw",
};

const outcome = (notice) =>
  h(
    "p.told",
    { class: notice.tone },
    notice.verdict && h("b", null, typeset(notice.verdict), " "),
    typeset(notice.text),
    notice.working.map((line) => h("span.working", null, explained(line))),
  );

function logLine(line, correct) {
  const source = (line.asked || line.automatic || line.source === "camera") && h("small", null, SOURCES[line.source] ?? line.source);
  const fix = { class: "small", "aria-label": `Correct ${line.summary}`, "data-key": `log ${line.position}` };
  return h(
    "li",
    { class: line.automatic && "automatic" },
    h("div", null, h("p.move", null, typeset(line.summary), " ", source), line.notices.map(outcome)),
    correct && line.asked && button("Correct", () => correct(line), fix),
  );
}

export const logList = (lines, correct) => h("ol.moves", null, lines.map((line) => logLine(line, correct)));
