// While the device waits for an ok to what this screen asked for.

import { post, SCREEN } from "./api.js";
import { sheet } from "./dialogs.js";
import { button, h, row } from "./dom.js";
import { follow } from "./live.js";

/** @typedef {{title: string, yes: string, asker: string}} Approval */

export function followApprovals() {
  /** @type {((decided: boolean) => void) | undefined} */
  let close;

  /** @param {Approval} approval */
  async function wait({ title, yes }) {
    const decided = await sheet("Confirm on the device", (/** @type {(decided: boolean) => void} */ closing) => {
      close = closing;
      return [
        h("p", null, `${title} On the device, choose “${yes}” and press ok. It waits for a minute.`),
        row(button("Cancel", () => closing(false))),
      ];
    });
    if (!decided) await post("/page/press", { button: "back" });
  }

  follow((/** @type {{connected: boolean, device: {approval: Approval | null}}} */ { connected, device }) => {
    if (connected && device.approval?.asker === SCREEN) {
      if (!close) wait(device.approval);
      return;
    }
    close?.(true);
    close = undefined;
  });
}
