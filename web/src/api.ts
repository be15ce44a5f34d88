import type { Problem } from "./answers";
import { askWorker, site } from "./site/client";

export class Failure extends Error {
  constructor(
    message: string,
    /** 0 if the server could not be reached. */
    readonly status = 0,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }

  static of(error: unknown): Failure {
    return error instanceof Failure ? error : new Failure(error instanceof Error ? error.message : String(error));
  }
}

export const RETRY_MS = 1500;
const MAX_UPLOAD_BYTES = 64 << 20;

/** The server is out of reach. That stops being true by itself, and `onceBack` says when. */
export class Outage extends Failure {}

function unreachable(error: unknown): Promise<never> {
  return Promise.reject(site ? Failure.of(error) : new Outage("Foible is not answering. Is it still running?"));
}

/** Calls `then` when the server answers again. What it gives back stops the wait. */
export function onceBack(then: () => void): () => void {
  const timer = setInterval(() => ask("me").then(then, () => {}), RETRY_MS);
  return () => clearInterval(timer);
}

/** A route with those of the parameters that have a value. */
export function withQuery(route: string, parameters: Record<string, string | undefined>): string {
  const given = Object.entries(parameters).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return given.length > 0 ? `${route}?${new URLSearchParams(given)}` : route;
}

export function ask(route: string, init: RequestInit = {}): Promise<Response> {
  return (site ? askWorker(route, init) : fetch(`/api/${route}`, init)).catch(unreachable);
}

async function accepted(route: string, init: RequestInit): Promise<Response> {
  const response = await ask(route, init);
  if (response.ok) return response;
  const { error, problems } = await response.json().catch(unreachable);
  throw new Failure(error, response.status, problems);
}

async function request<T>(route: string, init: RequestInit): Promise<T> {
  return (await accepted(route, init)).json().catch(unreachable);
}

function withJson(body: object, method = "POST"): RequestInit {
  return { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

export function get<T>(route: string, signal?: AbortSignal): Promise<T> {
  return request(route, { signal });
}

export function send<T>(route: string, body: object, method = "POST", signal?: AbortSignal): Promise<T> {
  return request(route, { ...withJson(body, method), signal });
}

export async function sendForFile(route: string, body: object): Promise<Blob> {
  return (await accepted(route, withJson(body))).blob();
}

/** Read first, since `fetch` would fail for a file that has changed just as it does for a server that is gone. */
async function contentOf(file: File): Promise<ArrayBuffer> {
  if (file.size > MAX_UPLOAD_BYTES) throw new Failure(`${file.name} is too large; the limit is 64 MiB.`, 413);
  const changed = new Failure(`${file.name} cannot be read. If it has changed or moved, choose it again.`, 400);
  return file.arrayBuffer().catch(() => Promise.reject(changed));
}

/** A file goes as it is, so that the server can work out its encoding. */
export async function upload<T>(route: string, content: File | string, signal?: AbortSignal): Promise<T> {
  return request(route, { method: "POST", body: content instanceof File ? await contentOf(content) : content, signal });
}

export function download(name: string, content: string | Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([content])),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
