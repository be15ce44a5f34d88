// The app on `foible serve` or on a plain web host, and the browsers that visit it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: process.env.FOIBLE_TEST_CHROMIUM,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    }),
  // The stock Firefox, and not Playwright's own build.
  Firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FOIBLE_TEST_FIREFOX }),
};

export const scratch = () => mkdtempSync(join(tmpdir(), "foible-"));

export const fixture = (name) => fileURLToPath(new URL(`../../tests/fixtures/${name}`, import.meta.url));

export function foible(home, ...args) {
  const env = { ...process.env, FOIBLE_HOME: home };
  return execFileSync(process.env.FOIBLE_TEST_PROGRAM, args, { env, stdio: "pipe", encoding: "utf8" });
}

export async function serve(home, port, variables = {}) {
  const server = spawn(process.env.FOIBLE_TEST_PROGRAM, ["serve", "--port", port, "--json"], {
    env: { ...process.env, FOIBLE_HOME: home, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) return { server, ...JSON.parse(line) };
  throw new Error("the server did not start");
}

/** Builds a pack in `home/shelf`, and gives its archive's path. `files` are by their paths in it. */
export function packOf(home, name, version, files, ...flags) {
  const folder = join(home, "sources", name + version);
  const manifest = { format: 1, name, version, description: `The ${name} pack`, authors: [], license: "CC0-1.0" };
  for (const [path, content] of Object.entries({ "pack.json": manifest, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content.constructor === Object ? JSON.stringify(content) : content);
  }
  foible(home, "pack", "build", folder, "--out", join(home, "shelf"), ...flags);
  return join(home, "shelf", `${name}-${version}.foible`);
}

/** Stands in for another site until the test ends. `answer` gets each URL, and gives a body or else undefined. */
export async function mock(context, answer) {
  const server = createServer((request, response) => {
    const body = answer(new URL(request.url, "http://host"));
    response.writeHead(body === undefined ? 404 : 200).end(body?.constructor === Object ? JSON.stringify(body) : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

export function writeSite(home, folder, ...packs) {
  foible(home, "site", ...packs, "--out", folder, "--stockfish-from", process.env.FOIBLE_TEST_WEB_STOCKFISH);
  return folder;
}

/** Serves a folder under a path, with no compression and no header but a file's type and date. */
export async function host(folder) {
  const site = { folder, sent: [], isOnline: true };
  const server = createServer((request, response) => {
    if (!site.isOnline) return request.destroy();
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(PATH.length) || "index.html";
    const file = pathname.startsWith(PATH) && statSync(join(site.folder, name), { throwIfNoEntry: false });
    if (!file) return response.writeHead(404).end();
    const date = file.mtime.toUTCString();
    if (request.headers["if-modified-since"] === date) return response.writeHead(304).end();
    site.sent.push({ name, bytes: file.size, at: Date.now() });
    response.writeHead(200, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      "Last-Modified": date,
    });
    response.end(readFileSync(join(site.folder, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${PATH}`, close });
}

/** Calls the routes of an open site, through a worker of its own. */
export async function routesOf(page) {
  await page.evaluate(async () => {
    const site = JSON.parse(document.getElementById("site").textContent);
    const script = (await fetch(site.worker)).body.pipeThrough(new DecompressionStream("gzip"));
    const worker = new Worker(URL.createObjectURL(await new Response(script).blob()));
    worker.postMessage({ start: site, base: new URL(".", location.href).href });
    const waiting = [];
    worker.onmessage = ({ data: { answer, crash } }) => {
      if (answer) waiting[answer.id](new TextDecoder().decode(answer.body));
      if (crash) for (const resolve of waiting) resolve(JSON.stringify({ error: crash }));
    };
    window.route = (method, route, json) =>
      new Promise((resolve) => {
        const [id, body] = [waiting.push(resolve) - 1, new TextEncoder().encode(json).buffer];
        worker.postMessage({ ask: { id, method, route, kind: "application/json", body } });
      });
  });
  return async (route, body) => {
    const request = [body ? "POST" : "GET", route, JSON.stringify(body) ?? ""];
    return JSON.parse(await page.evaluate((request) => window.route(...request), request));
  };
}
