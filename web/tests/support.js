// A real server in an empty home, and a headless Chromium that is pointed at it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { actions, watch } from "./actions.js";
import { BROWSERS, scratch, serve } from "./hosting.js";

export { fixture } from "./hosting.js";

const PATIENCE_MS = Number(process.env.FOIBLE_TEST_PATIENCE_MS ?? 60_000);
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const browser = await BROWSERS.Chromium();
after(() => browser.close());

function filesOf(home) {
  return {
    read: (name) => JSON.parse(readFileSync(join(home, name))),
    write: (name, content) => {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), content.constructor === Object ? JSON.stringify(content) : content);
      return join(home, name);
    },
  };
}

/**
 * A test that also fails if a page throws, or asks for anything from another server.
 * `device` is for the browser's context. `prepare` gets the home's files, and gives the server's variables.
 */
export function browse(name, body, { device, prepare } = {}) {
  test(name, async (context) => {
    const home = scratch();
    const variables = await prepare?.({ context, home, ...filesOf(home) });
    let { server, ...links } = await serve(home, "0", variables);
    const url = new URL("/", links.url).href;
    const [profiles, faults] = [[], []];
    /** Opens a fresh profile, or with a profile, another tab in it. */
    const visitor = async (profile) => {
      profile ??= await browser.newContext({
        viewport: { width: 1440, height: 900 },
        reducedMotion: "reduce",
        ...device,
      });
      const page = await profile.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      profiles.push(profile);
      faults.push(watch(page, url));
      return { page, profile, ...actions(page, url) };
    };
    const stop = () => server.kill("SIGKILL") && once(server, "exit");
    const restart = async () => {
      await stop();
      ({ server } = await serve(home, new URL(url).port, variables));
    };
    try {
      await body({ home, links, stop, restart, visitor, ...filesOf(home), ...(await visitor()) });
      assert.deepEqual(faults.flat(), []);
    } finally {
      for (const profile of new Set(profiles)) await profile.close();
      await stop();
      rmSync(home, { recursive: true });
    }
  });
}
