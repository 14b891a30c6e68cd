// The one stream from the device. Each message is whole, so a reconnection has nothing to catch up on.

import { get } from "./api.js";

const SILENCE_MS = 25000;
const RETRY_MS = 1000;

export const live = { game: null, device: null, connected: true };

const listeners = new Set();
let source, timer;

/** Calls `listener` now and after every change, until `signal` aborts. */
export function follow(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
  if (live.game && live.device) listener(live);
}

/** Calls `load` now, and again whenever what the device stores has changed or the device is back. */
export function keepFresh(load, signal) {
  let seen = live.connected ? live.device?.stored : undefined;
  let loading = load();
  const first = loading;
  follow(({ connected, device }) => {
    // One after another, so that an older reply never replaces a newer one.
    if (connected && device.stored !== seen) loading = loading.catch(() => {}).then(() => signal.aborted || load());
    seen = connected ? device.stored : undefined;
  }, signal);
  return first;
}

function update(changes) {
  Object.assign(live, changes);
  if (live.game && live.device) for (const listener of [...listeners]) listener(live);
}

function retryIn(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

export function disconnect() {
  clearTimeout(timer);
  source?.close();
}

async function lost() {
  disconnect();
  update({ connected: false });
  const refusal = await get("/page/paired").catch((error) => error);
  if (refusal?.status !== 401) retryIn(RETRY_MS, connect);
}

export function connect() {
  disconnect();
  source = new EventSource("/page/live");
  source.onerror = lost;
  retryIn(SILENCE_MS, lost);
  for (const name of ["game", "device", "alive"]) {
    source.addEventListener(name, (event) => {
      retryIn(SILENCE_MS, lost);
      if (name !== "alive") update({ [name]: JSON.parse(event.data), connected: true });
    });
  }
}
