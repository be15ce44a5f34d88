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

function unreachable(error: unknown): Promise<never> {
  return Promise.reject(site ? Failure.of(error) : new Failure("Foible is not answering. Is it still running?"));
}

export function ask(route: string, init: RequestInit = {}): Promise<Response> {
  return (site ? askWorker(route, init) : fetch(`/api/${route}`, init)).catch(unreachable);
}

async function request<T>(route: string, init: RequestInit): Promise<T> {
  const response = await ask(route, init);
  const body = await response.json().catch(unreachable);
  if (!response.ok) throw new Failure(body.error, response.status, body.problems);
  return body;
}

export function get<T>(route: string, signal?: AbortSignal): Promise<T> {
  return request(route, { signal });
}

export function send<T>(route: string, body: object, method = "POST", signal?: AbortSignal): Promise<T> {
  return request(route, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });
}

/** A file goes as it is, so that the server can work out its encoding. */
export function upload<T>(route: string, body: Blob | string): Promise<T> {
  return request(route, { method: "POST", body });
}

export function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text])),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
