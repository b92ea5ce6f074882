// Network games in Chromium, on the site as the game's own server sends it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { OTHER_HOST, Tab, launch, newProfile } from "./browser.js";
import { SHORT_LEVEL, SITE, newFile, startDesktop, startHost } from "./site.js";

const browser = await launch();
after(() => browser.close());

test("a page that is not secure joins by its link, and races a desktop's bot", async (t) => {
  const level = newFile("Short.dat", SHORT_LEVEL);
  const rules = ["--level", level, "--players", "2", "--races", "1", "--no-collisions"];
  const serversLine = startDesktop(t, "serve", "--listen", "127.0.0.1:0", "--web", SITE, ...rules);
  const { listening } = await serversLine();
  const botsLine = startDesktop(t, "join", listening, "--bot", "--room", "den", "--name", "Ann");

  const link = `http://${OTHER_HOST}:${listening.split(":")[1]}/?verbose&room=Den&name=Zo%C3%AB`;
  const tab = await Tab.playing(await newProfile(browser, t), link);
  assert.equal(await tab.page.evaluate(() => isSecureContext), false);
  await tab.finishByKeys();

  assert.deepEqual(await serversLine(), { started: true, room: "den" });
  const line = await serversLine();
  const finishers = line.results.filter(({ time }) => time !== null).map(({ name }) => name);
  assert.deepEqual(finishers.sort(), ["Ann", "Zoë"]);
  assert.deepEqual(await botsLine(), line);
});

test("a plain host's page says that there is no server to play on", async (t) => {
  const host = await startHost();
  const tab = await Tab.open(await newProfile(browser, t), `${host.address}?name=Ann`);
  await tab.expect(/no server to play on/);
});
