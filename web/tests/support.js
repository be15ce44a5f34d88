// A real server in an empty home, and a headless Chromium that is pointed at it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { actions, watch } from "./actions.js";
import { BROWSERS, scratch, serve } from "./hosting.js";

export { fixture } from "./hosting.js";

const browser = await BROWSERS.Chromium();
after(() => browser.close());

/** A test that also fails if the page throws, or asks for anything from another server. */
export function browse(name, body) {
  test(name, async () => {
    const home = scratch();
    let { server, url } = await serve(home, "0");
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(60_000);
    const faults = watch(page, url);
    const stop = () => server.kill("SIGKILL") && once(server, "exit");
    const restart = async () => {
      await stop();
      ({ server } = await serve(home, new URL(url).port));
    };
    try {
      await body({ page, home, restart, ...actions(page, url) });
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
      await stop();
      rmSync(home, { recursive: true });
    }
  });
}
