// What reaches the speakers.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { OTHER_HOST, Tab, eventually, launch, newProfile } from "./browser.js";
import { startHost } from "./site.js";

const host = await startHost();
const browser = await launch();
after(() => browser.close());

/** `window.peak()` is that of the last moment's sound. */
function listen() {
  const connect = AudioNode.prototype.connect;
  let analyser;
  AudioNode.prototype.connect = function (target) {
    analyser ??= new AnalyserNode(this.context, { fftSize: 32768 });
    window.source = this.constructor.name;
    connect.call(this, analyser);
    return connect.call(this, target);
  };
  window.peak = () => {
    const samples = new Float32Array(32768);
    analyser?.getFloatTimeDomainData(samples);
    return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  };
}

const WAYS = [
  { hostname: "127.0.0.1", source: "AudioWorkletNode", drawing: /WebGPU/ },
  { hostname: OTHER_HOST, source: "AudioBufferSourceNode", drawing: /WebGL 2/ },
];

for (const { hostname, source, drawing } of WAYS) {
  test(`from ${hostname}, music starts at the first key and Mute ends it`, async (t) => {
    const address = `${host.address.replace("127.0.0.1", hostname)}?verbose`;
    const tab = await Tab.playing(await newProfile(browser, t), address, { prepare: listen });
    assert.match(tab.lines.find((line) => line.startsWith("drawing with")), drawing);
    const peak = () => tab.page.evaluate(() => window.peak());
    assert.equal(await peak(), 0);
    // It makes no sound of its own.
    await tab.press("Shift", "x");
    await eventually(async () => (await peak()) > 0.02, () => "sound");
    assert.equal(await tab.page.evaluate(() => window.source), source);
    await tab.press("m");
    await eventually(async () => (await peak()) < 1e-4, () => "silence");
  });
}
