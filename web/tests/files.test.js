// What is stored in a browser, and what passes between it and the desktop game.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { Tab, launch, newProfile } from "./browser.js";
import { ROOT, SHORT_LEVEL, desktop, newFile, newFolder, startHost } from "./site.js";

const SAMPLES = join(ROOT, "tests/samples/stored");

const host = await startHost();
const address = `${host.address}?verbose`;
const browser = await launch();
after(() => browser.close());

function catchCopies() {
  navigator.clipboard.writeText = async (text) => console.log(`copied ${text}`);
}

/** From the title. Returns the archive's path. */
async function exportAll(tab) {
  await tab.press("ArrowUp", "Enter", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Enter");
  return tab.download(/^crazy-marbles-.*\.zip$/);
}

test("a dropped level and its record outlast a reload and a second tab, and the desktop game verifies the run", async (t) => {
  const profile = await newProfile(browser, t);
  const first = await Tab.playing(profile, address, { prepare: catchCopies });
  await first.drop(newFile("Broken.dat", "40 110 two hundred\n"));
  await first.expect(/Broken\.dat/);

  const second = await Tab.playing(profile, address);
  await second.drop(newFile("Other.dat", SHORT_LEVEL.replace("-60", "-50")));
  await second.expect(/event=ready/);

  await first.page.bringToFront();
  await first.drop(newFile("Short.dat", SHORT_LEVEL));
  await first.expect(/event=ready/);
  const time = await first.finishByKeys();
  await first.hasStored(/^\/records\/level-/);
  const [, link] = await first.expect(/^copied (.*)/, () => first.press("Enter", "c"));
  assert.ok(link.startsWith(`${host.address}#CMarb`), link);
  assert.equal(JSON.parse(desktop(newFolder(), "verify", link, "--json")).time, Number(time));
  // The solver has run in a worker, for the level's medals.
  await first.hasStored(/^\/cache\/author-/);
  await second.page.close();

  await first.reload();
  const data = newFolder();
  desktop(data, "import", await exportAll(first));
  assert.deepEqual(readdirSync(join(data, "levels")), ["Other.dat", "Short.dat"]);
  assert.match(desktop(data, "scores", "--json"), new RegExp(`${Number(time)}`));
  const [replay] = readdirSync(join(data, "replays"));
  assert.equal(JSON.parse(desktop(data, "verify", join(data, "replays", replay), "--json")).time, Number(time));
});

test("a desktop's link with moving ground gives the native checksum, and its archive is imported", async (t) => {
  const data = newFolder();
  desktop(data, "import", join(SAMPLES, "archive-1.zip"));
  writeFileSync(join(data, "settings.toml"), `site = "${address}"\nplayer_name = "Zoë"\n`);
  const replay = join(data, "run.replay");
  const level = join(ROOT, "levels/motion/sea-serpent.dat");
  assert.match(readFileSync(level, "utf8"), /^(slide|pulse)/m);
  desktop(data, "simulate", level, "--inputs", join(ROOT, "levels/motion/demo/sea-serpent.txt"), "--out", replay);
  const { checksum } = JSON.parse(desktop(data, "verify", replay, "--json"));
  assert.match(checksum, /^[0-9a-f]{16}$/);

  const tab = await Tab.playing(await newProfile(browser, t), desktop(data, "share", replay));
  await tab.expect(new RegExp(`checksum ${checksum}`));
  await tab.expect(/event=ready/);

  const archive = join(newFolder(), "all.zip");
  desktop(data, "export", archive);
  await tab.drop(archive);
  await tab.expect(/imported 7 files/);
  await tab.hasStored(/^\/records\/level-/);
  await tab.hasStored(/settings/, '"Zoë"');
});

function forbidStorage() {
  Object.defineProperty(window, "indexedDB", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

/** It has room for all but levels. */
function fillStorage() {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (file, key) {
    if (key.startsWith("/levels/")) throw new DOMException("no room", "QuotaExceededError");
    return put.call(this, file, key);
  };
}

for (const [state, prepare] of Object.entries({ forbidden: forbidStorage, full: fillStorage })) {
  test(`with storage that is ${state}, the game says so and plays on`, async (t) => {
    const tab = await Tab.playing(await newProfile(browser, t), address, { prepare });
    await tab.drop(newFile("Short.dat", SHORT_LEVEL));
    await tab.expect(/event=ready/);
    await tab.finishByKeys();
    assert.equal(tab.lines.filter((line) => line.includes(`storage is ${state}`)).length, 1);
    if (state === "full") await tab.hasStored(/^\/records\//);
  });
}
