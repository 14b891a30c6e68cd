// Requests to the device. A Refusal that nobody catches is shown to the player.

/** Tells this screen's requests from other screens'. */
export const SCREEN = crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A reply can also break off half way, as when the page is left. */
export function cutOff() {
  throw new Refusal("The device did not answer. Check that it is on, and that you are on its network.", 0);
}

export async function request(path, options) {
  const response = await fetch(path, options).catch(cutOff);
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("unpaired"));
  const body = await response.json().catch(() => ({ error: "The device is busy. Try again." }));
  throw new Refusal(body.error, response.status);
}

const parsed = (response) => (response.status === 204 ? null : response.json().catch(cutOff));

export const pictureUrl = async (response) => URL.createObjectURL(await response.blob().catch(cutOff));

const send = (path, type, body) =>
  request(path, { method: "POST", headers: { "content-type": type, "x-screen": SCREEN }, body }).then(parsed);

export const get = (path) => request(path).then(parsed);

export const post = (path, body = {}) => send(path, "application/json", JSON.stringify(body));

/** A browser reports a refusal in mid-upload as a lost connection, so the size is checked here as well. */
export async function upload(path, file, mostBytes) {
  if (file.size > mostBytes) {
    throw new Refusal(`${file.name} is too large: the limit is ${(mostBytes / 1024).toLocaleString("en")} kB.`, 413);
  }
  return send(path, "application/octet-stream", file);
}

export const query = (values) =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null && value !== undefined));

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Shows one picture after another in an SVG image, until `again(response)` says no. */
export async function film(image, path, gapMs, again) {
  for (;;) {
    const response = await request(path);
    const before = image.getAttribute("href");
    const next = Object.assign(new Image(), { src: await pictureUrl(response) });
    await next.decode().catch(cutOff);
    image.setAttribute("href", next.src);
    if (before) URL.revokeObjectURL(before);
    if (!again(response, next)) return;
    await pause(gapMs);
  }
}
