// Set-up: the camera, teaching dice, backups and who has joined.

import { get, upload } from "../api.js";
import { confirm, toast } from "../dialogs.js";
import { fill, h, note, plural, row, section } from "../dom.js";
import { downloadLink, filePicker } from "../files.js";
import { cameraSection } from "../setup/camera.js";
import { teachingSection } from "../setup/teaching.js";

function backupSection(mostBytes) {
  const restore = async (file) => {
    const warning = "It replaces the saved games, cards, taught dice and calibration. The device keeps a copy of what was there.";
    if (!(await confirm(`Restore ${file.name}?`, warning, "Restore it"))) return;
    toast("Restoring…");
    const { kept } = await upload("/page/restore", file, mostBytes);
    dispatchEvent(new Event("hashchange"));
    toast(`Restored. What was there is kept in ${kept}.`);
  };
  return section(
    "Backup",
    note("One file with the saved games, cards, house rules, taught dice and calibration."),
    row(downloadLink("Download a backup", "/page/backup"), filePicker("Restore a backup", ".zip", restore)),
  );
}

export async function show(page, signal) {
  const setup = await get("/page/setup");
  if (signal.aborted) return;
  fill(
    page,
    h("h1", null, "Set-up"),
    cameraSection(setup, signal),
    teachingSection(signal),
    section("House rules", h("p", null, "Each game’s house rules and its optional map are under ", h("a", { href: "#games" }, "Games"), ".")),
    backupSection(setup.most_backup_bytes),
    setup.paired !== null &&
      section("Who has joined", note(`Paired: ${plural(setup.paired, "screen")}. To add one, or to unpair everyone, choose “Join by phone” on the device.`)),
  );
}
