// A split screen in Chromium, for two groups of keys and a gamepad.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Tab, launch, newProfile } from "./browser.js";
import { startHost } from "./site.js";

const host = await startHost();
const browser = await launch();
after(() => browser.close());

function plugInPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pads = [{ id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons }];
  navigator.getGamepads = () => window.pads;
}

test("three players join and race, and a lost gamepad holds the race until it is back", async (t) => {
  const tab = await Tab.playing(await newProfile(browser, t), `${host.address}?verbose&backend=webgl`, { prepare: plugInPad });
  await tab.page.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft", "Enter");
  await tab.press("KeyI");
  await tab.expect(/player 1 joins: IJKL/);
  await tab.press("Numpad8");
  await tab.expect(/player 2 joins: Number pad/);
  await tab.page.evaluate(() => (window.pads[0].axes[1] = -1));
  await tab.expect(/player 3 joins: Gamepad/);
  await tab.page.evaluate(() => (window.pads[0].axes[1] = 0));
  await tab.frames();

  // From Start round to the count of rivals, and on from five to none.
  await tab.press("Enter", "Enter", "ArrowDown", "ArrowRight", "F1");
  const resume = async () => tab.hasPaused() && (await tab.press("p"));
  await tab.expect(/event=started/, resume);
  assert.ok((await tab.colours()) > 2000);
  await tab.expect(/event=fell/, () => resume().then(() => tab.press("KeyU")));

  await tab.page.evaluate(() => (window.unplugged = window.pads.pop()));
  await tab.expect(/event=paused/);
  tab.hasPaused();
  await tab.page.evaluate(() => window.pads.push(window.unplugged));
  await tab.expect(/event=resumed/, resume);
  assert.deepEqual(tab.lines.filter((line) => /has failed|uncaught|cannot/.test(line)), []);
});
