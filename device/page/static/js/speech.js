// New outcomes, for screen readers and, if asked, aloud.

import { button, fill } from "./dom.js";
import { follow } from "./live.js";

const speaking = () => localStorage.getItem("speak") === "yes";

function say(text) {
  // A voice that is not local would send the text to a server.
  const voice = speechSynthesis.getVoices().find((one) => one.localService && one.lang.startsWith("en"));
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }, voice && { voice }));
}

export function speechSwitch() {
  if (!("speechSynthesis" in window)) return null;
  const toggle = ({ currentTarget }) => {
    localStorage.setItem("speak", speaking() ? "no" : "yes");
    currentTarget.setAttribute("aria-pressed", speaking());
    if (speaking()) say("Results will be spoken.");
  };
  return button("Speak results", toggle, { "aria-pressed": speaking(), class: "switch" });
}

export function announceOutcomes() {
  let before;
  follow(({ game }) => {
    if (game === before) return;
    const heard = before?.match === game.match ? before.log[0]?.position : Infinity;
    before = game;
    const text = game.log
      .filter((line) => line.position > heard)
      .reverse()
      .flatMap((line) => line.notices.filter((notice) => !notice.quiet))
      .flatMap((notice) => [notice.roll.join(", "), notice.verdict.toLowerCase(), notice.text])
      .filter(Boolean)
      .join(". ");
    fill(document.getElementById("announcer"), text, text && ". ", game.prompt?.title);
    if (text && speaking()) say(text);
  });
}
