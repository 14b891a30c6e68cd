// Shows the view that the address names, and what concerns every view.

import { cutOff, Refusal } from "./api.js";
import { followApprovals } from "./approval.js";
import { toast } from "./dialogs.js";
import { button, fill, h, note, row, whenChanged } from "./dom.js";
import { connect, disconnect, follow } from "./live.js";
import { followGlossary } from "./play/terms.js";
import { announceOutcomes } from "./speech.js";
import { join } from "./views/join.js";

const VIEWS = ["play", "games", "cards", "history", "setup", "tv"];
const root = document.getElementById("view");
let leaving = new AbortController();

function enter(name) {
  leaving.abort();
  leaving = new AbortController();
  document.documentElement.dataset.view = name;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  const page = h("div.page");
  fill(root, page);
  scrollTo(0, 0);
  return [page, leaving.signal];
}

async function route() {
  if (document.documentElement.dataset.view === "join") return;
  const name = VIEWS.find((view) => location.hash === `#${view}`) ?? "play";
  const [page, signal] = enter(name);
  try {
    const view = await import(`./views/${name}.js`).catch(cutOff);
    if (!signal.aborted) await view.show(page, signal);
  } catch (error) {
    if (error.status !== 0) throw error;
    waitForTheDevice(page, signal, error.message);
  }
}

/** A browser does not try again to import a module that failed, so it takes a reload. */
function waitForTheDevice(page, signal, reason) {
  if (signal.aborted) return;
  fill(page, h("h1", null, "Waiting for the device"), note(reason), row(button("Try again", () => location.reload())));
  let away = false;
  follow(({ connected }) => (connected ? away && location.reload() : (away = true)), signal);
}

async function pair(code) {
  if (document.documentElement.dataset.view === "join" && !code) return;
  disconnect();
  await join(enter("join")[0], code);
  location.reload();
}

function start() {
  const code = location.hash.match(/^#(\d+)$/)?.[1];
  if (!code) return route();
  history.replaceState(null, "", "#play");
  return pair(code);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (event.reason.status !== 401) toast(event.reason.message, "bad");
});
addEventListener("unpaired", () => pair());
addEventListener("hashchange", start);

const showBanners = whenChanged((texts) =>
  fill(document.getElementById("banners"), texts.map((text) => h("p", null, "⚠ ", text))),
);
follow(({ connected, device }) =>
  showBanners(connected ? device.faults : ["The device is out of reach. Trying again; the game is saved."]),
);
followGlossary();
followApprovals();
announceOutcomes();
connect();
start();
