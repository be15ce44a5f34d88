import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { actions, watch } from "../actions.js";
import { BROWSERS, fixture, foible, host, packOf, routesOf, scratch, writeSite } from "../hosting.js";
import { differences, nativeRoutes, POSITIONS } from "../parity.js";
import { FORCED, named, scholars } from "../samples.js";

const home = scratch();
const builtIn = writeSite(home, join(home, "built-in"));
const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(home, { recursive: true });
});

/** `visitor` opens a fresh profile, or with a profile, another tab in it. */
function visit(name, body, { browser = "Chromium", folder = () => builtIn } = {}) {
  test(name, async () => {
    browsers[browser] ??= await BROWSERS[browser]();
    const [site, profiles, faults] = [await host(folder()), [], []];
    const visitor = async (profile) => {
      profile ??= await browsers[browser].newContext({ viewport: { width: 1440, height: 900 } });
      const page = await profile.newPage();
      page.setDefaultTimeout(60_000);
      profiles.push(profile);
      faults.push(watch(page, site.url));
      return { page, profile, ...actions(page, site.url) };
    };
    try {
      await body({ site, visitor, ...(await visitor()) });
      assert.deepEqual(faults.flat(), []);
    } finally {
      for (const profile of new Set(profiles)) await profile.close();
      site.close();
    }
  });
}

async function play(it, bot, terms) {
  await it.visit("play");
  await it.button(bot).click();
  await it.begin(terms);
}

/** The editor is the last file that is fetched for offline use. */
async function untilKept(page) {
  await page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    const cache = await caches.open((await caches.keys())[0]);
    const editor = () => performance.getEntriesByType("resource").find(({ name }) => name.includes("editor-"));
    while (!(editor() && (await cache.match(editor().name)))) await new Promise((resume) => setTimeout(resume, 100));
  });
}

const linkTo = (bot) => `bot/1.${deflateSync(JSON.stringify({ format: 1, ...bot })).toString("base64url")}`;

for (const browser of ["Chromium", "Firefox"]) {
  const journey = async (it) => {
    const { page, button, see, site } = it;
    await play(it, "Firebrand", { fen: FORCED });
    await it.type("b3");
    await see("Why Firebrand played 1… a6");
    const networks = site.sent.flatMap(({ name }) => name.match(/maia-\d+/) ?? []);
    assert.deepEqual(networks.sort(), ["maia-1100", "maia-1500", "maia-1900"]);

    await untilKept(page);
    await page.reload();
    await it.plies(2);
    await it.clickMove("g6", "g7");
    await it.plies(4);
    site.isOnline = false;
    await page.reload();
    await it.plies(4);
    await it.type("g8=Q");
    await it.plies(6);
    await it.type("Qg6");
    await see("You won by checkmate");

    await it.visit("build/maia");
    await it.tab("Scripts");
    await page.getByLabel("Name of a new script").fill("Horses");
    await button("Add the script").click();
    await page.getByRole("textbox", { name: "The script horses.rhai" }).click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type('about("Likes knights"); fn score(move) { move.piece == knight }');
    await page.locator(".tastes tr", { hasText: "Ne5" }).locator(".up").waitFor();
    await it.tab("Basics");
    await page.getByLabel("Name", { exact: true }).fill("<i>Rider</i>");
    await button("Share").click();
    const link = await page.getByLabel("Link", { exact: true }).inputValue();

    site.isOnline = true;
    const friend = await it.visitor();
    await friend.page.goto(link);
    await friend.page.getByRole("heading", { name: "<i>Rider</i>" }).waitFor();
    await friend.button("Play").click();
    await friend.begin({ color: "Black" });
    await friend.page.locator(".flow", { hasText: "horses" }).waitFor();
  };
  visit(`in ${browser}, a game is reloaded and ended offline, and a script is written and shared`, journey, {
    browser,
  });
}

visit("every built-in bot has the probabilities that it has natively", async (it) => {
  await it.visit("play");
  const native = await nativeRoutes(home);
  const largest = await differences(await routesOf(it.page), native, POSITIONS.slice(0, 1)).finally(native.close);
  assert.ok(largest.size > 60);
  assert.deepEqual(
    [...largest].filter(([, difference]) => !(difference < 1e-4)),
    [],
  );
});

function packed(name, files) {
  const folder = join(home, name);
  foible(home, "pack", "new", folder);
  mkdirSync(join(folder, "plugins"));
  for (const [path, from] of Object.entries(files)) copyFileSync(from, join(folder, path));
  return folder;
}

visit(
  "a plugin that misbehaves fails as it does natively",
  async (it) => {
    await it.visit("play");
    foible(home, "pack", "install", join(home, "rogues"));
    const [site, native] = [await routesOf(it.page), await nativeRoutes(home)];
    try {
      const stages = (await site("catalogue")).plugins.filter((it) => /^rogues/.test(it.name) && it.kind === "stage");
      let failures = 0;
      for (const { name } of stages) {
        const bot = { format: 1, name, rating: 1500, requires: { rogues: "0.1.0" }, pipeline: [{ use: name }] };
        const answers = await Promise.all([site, native].map((ask) => ask("preview", { bot, seconds: 60 })));
        // Each engine has its own words for a trap.
        const [ours, theirs] = answers.map(({ why, error }) => error ?? why.steps[0].error?.replace(/crashed.*/, ""));
        assert.equal(ours, theirs, name);
        failures += Boolean(ours);
      }
      assert.ok(failures > 20);
    } finally {
      native.close();
    }
  },
  {
    folder: () =>
      writeSite(
        home,
        join(home, "rogue-site"),
        packed("rogues", { "plugins/rogues.wasm": fixture("misbehaving.wasm") }),
      ),
  },
);

visit("a link's endless loop is stopped while the game goes on, and a bad link says why", async (it) => {
  const scripts = { "spin.rhai": 'about("Spins"); fn score(move) { loop { } }' };
  const voice = { lines: { start: ["<img src=//other.example/x>"] } };
  const route = linkTo({ extends: "maia", name: "Spinner", scripts, voice, pipeline: [{ use: "spin.rhai" }] });
  await it.visit(route);
  await it.button("Play").click();
  await it.begin();
  await it.see("<img src=//other.example/x>");
  await it.type("e4");
  await it.plies(2);
  await it.see(/spin.*for ever/);

  for (const [broken, message] of [
    [route.slice(0, -9), "damaged or cut short"],
    [linkTo({ description: randomBytes(40_000).toString("hex") }), "too large for a link"],
    [linkTo({ extends: "../../bots/mine.json" }), "cannot refer to files"],
  ]) {
    await it.visit(broken);
    await it.see(message);
  }
});

visit("the policy holds in a worker too", async (it) => {
  // The same host on another port is another origin.
  const other = await host(builtIn);
  const page = await it.profile.newPage();
  await page.goto(it.site.url);
  const outcome = await page.evaluate((url) => {
    const script = `fetch("${url}", { mode: "no-cors" }).then(() => "sent", () => "blocked").then(postMessage)`;
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
  }, other.url);
  other.close();
  assert.deepEqual([outcome, other.sent], ["blocked", []]);
});

visit("two tabs share a game, its result counts once, and games move to another browser in a file", async (it) => {
  await play(it, "Firebrand", { fen: FORCED });
  const second = await it.visitor(it.profile);
  await second.page.goto(it.page.url());
  for (const [index, move] of ["b3", "g7", "g8=Q", "Qg6"].entries()) {
    await [it, second][index % 2].type(move);
    for (const tab of [it, second]) await tab.plies(Math.min(2 * index + 2, 7));
  }
  await it.visit("games");
  await it.see("1 won, 0 drawn, 0 lost");
  const buffer = Buffer.from(await it.downloaded("Download all"));

  const elsewhere = await it.visitor();
  await elsewhere.visit("games");
  for (const outcome of ["Games added: 1.", "Here already: 1."]) {
    await elsewhere.page.getByLabel("Import games").setInputFiles({ name: "all.pgn", mimeType: "text/plain", buffer });
    await elsewhere.see(outcome);
  }
  await elsewhere.see("1 won, 0 drawn, 0 lost");
  await elsewhere.page.getByRole("link", { name: "Review" }).last().click();
  await elsewhere.page.getByRole("table", { name: "Summary" }).waitFor();
});

visit("a full storage is reported, and the game is stored once there is room", async (it) => {
  await play(it, "Firebrand", { fen: FORCED });
  const [worker] = it.page.workers();
  await worker.evaluate(() => {
    self.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await it.type("b3");
  await it.see("its storage is full");
  await it.plies(2);
  await it.type("g7");
  await it.plies(4);
  await worker.evaluate(() => Object.assign(IDBObjectStore.prototype, { put: self.put }) && null);
  await it.page.getByText("its storage is full").waitFor({ state: "detached" });
  await it.page.reload();
  await it.plies(4);
});

visit("a reload gives back no time, and keeps Redo", async (it) => {
  await it.visit("play");
  await it.button("Maia").click();
  await it.page.getByLabel("10+0").click();
  await it.begin();
  for (const [index, move] of ["Nf3", "Nc3", "Rb1"].entries()) {
    await it.type(move);
    await it.plies(2 * index + 2);
  }
  await it.button("Take back").click();
  const clock = it.page.getByRole("timer", { name: "You" });
  const seconds = async () => (await clock.textContent()).split(":").reduce((minutes, part) => 60 * minutes + +part);
  await it.plies(4);
  const start = await seconds();
  while ((await seconds()) > start - 4) await it.page.waitForTimeout(200);
  await it.page.reload();
  assert.ok((await seconds()) <= start - 2);
  await it.button("Redo").click();
  await it.plies(6);
});

visit("with storage blocked, a game is still played and downloaded", async (it) => {
  await it.page.addInitScript(() => {
    const block = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };";
    const Whole = Blob;
    window.Blob = class extends Whole {
      constructor(parts, options) {
        super(options?.type === "text/javascript" ? [block, ...parts] : parts, options);
      }
    };
  });
  await play(it, "Firebrand", { fen: FORCED });
  await it.see("its storage is blocked");
  await it.type("b3");
  await it.plies(2);
  // What a worker has not stored outlives its crash.
  await it.page.workers()[0].evaluate(() => void setTimeout(() => self.reportError(new Error("a fault"))));
  await it.page.waitForEvent("worker");
  await it.page.getByRole("link", { name: "download your games" }).click();
  assert.match(await it.downloaded("Download all"), /1\. b3.*a6/s);
});

visit(
  "a new deployment replaces the old one whole, and keeps a game with the old pack",
  async (it) => {
    const [pack, folder] = [join(home, "club"), it.site.folder];
    await play(it, "Host");
    await it.type("e4");
    await it.plies(2);
    await untilKept(it.page);
    const game = it.page.url();

    const manifest = join(pack, "pack.json");
    writeFileSync(manifest, readFileSync(manifest, "utf8").replace("0.1.0", "0.2.0"));
    writeFileSync(join(pack, "bots/guest.json"), '{ "format": 1, "extends": "maia", "name": "Guest" }');
    rmSync(join(pack, "bots/host.json"));
    writeSite(home, folder, pack);
    await it.visit("play");
    await it.page.reload();
    await it.button("Guest").waitFor();
    assert.equal(await it.button("Host").count(), 0);
    await it.page.goto(game);
    await it.type("d4");
    await it.plies(4);

    // Whichever deployment the service worker has by now, it has all of it.
    it.site.isOnline = false;
    await it.page.reload();
    await it.type("Nc3");
    await it.plies(6);
  },
  {
    folder: () => {
      const pack = packed("club", {});
      writeFileSync(join(pack, "bots/host.json"), '{ "format": 1, "extends": "maia", "name": "Host" }');
      cpSync(builtIn, join(home, "club-site"), { recursive: true });
      return writeSite(home, join(home, "club-site"), pack);
    },
  },
);

visit("a review outlives a reload and becomes a drill, and packs are installed, exported and removed", async (it) => {
  await it.review(scholars());
  await it.button("Next mistake").waitFor();
  await it.page.reload();
  await it.button("Next mistake").click();
  await it.see(/at 1100, \d+% of players make this move/);
  await it.button("Try it again").click();
  await it.type("Qe7");
  await it.see("Yes. Qe7 keeps");

  await it.drop(packOf(home, "visitors", "1.0.0", { "bots/caller.json": named("Caller") }));
  await it.see("Bots: Caller.");
  await it.button("Close").click();
  await it.visit("build/maia-raw");
  await it.see(/It plays at about 1\d{3}/);
  await it.button("Export a pack").click();
  const [pack] = await Promise.all([it.page.waitForEvent("download"), it.button("Download the pack").click()]);
  assert.match(String(foible(home, "pack", "inspect", await pack.path())), /maia/i);
  await it.visit("packs");
  await it.button("Remove").click();
  await it.confirm("Remove");
  await it.see("None is installed");
});
