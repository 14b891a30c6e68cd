// Shows the view that the address names, and what concerns every view.

import { cutOff, Refusal } from "./api.js";
import { toast } from "./dialogs.js";
import { fill, h, whenChanged } from "./dom.js";
import { connect, disconnect, follow } from "./live.js";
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
  const view = await import(`./views/${name}.js`).catch(cutOff);
  if (!signal.aborted) await view.show(page, signal);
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
announceOutcomes();
connect();
start();
