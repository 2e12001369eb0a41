// A client for Baraka, for browsers and Node 20. It has no dependency: copy it or import it.
//
//   const baraka = new Baraka("http://127.0.0.1:8000");
//   const { result, summary } = await baraka.post("/v1/epsilon/attack", { attacker, defender });

const RETRIED_STATUSES = new Set([0, 429, 502, 503, 504]);
// A heavy request may wait 15 s in the server's queue, and then it must run.
const TIMEOUT_MS = 30_000;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;

/** A seed of 128 random bits. It starts with a letter, so that nothing takes it for a number. */
export function newSeed() {
  // Unlike randomUUID, getRandomValues exists on plain-http pages.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return `s${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * A call that failed. `code` is the problem's, or `timeout` or `network` (status 0), or
 * `unexpected-response` when something other than Baraka answered. `request` is the body as sent,
 * seed included: send it again and no die changes.
 */
export class BarakaError extends Error {
  constructor(message, { status = 0, code, problem = null, request, cause } = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.name = "BarakaError";
    this.status = status;
    this.code = code;
    this.problem = problem;
    this.errors = problem?.errors ?? [];
    this.needed = problem?.needed ?? null;
    this.request = request;
  }
}

export class Baraka {
  #fetch;

  /**
   * @param {string | URL} baseUrl Where the service is, with its path prefix if it has one.
   * @param {object} [options]
   * @param {number} [options.timeout] Milliseconds for each try, its body included.
   * @param {number} [options.retries] Tries after the first.
   * @param {string} [options.language] Of summaries and problems: `en` or `fr`.
   * @param {boolean} [options.strict] Accept the schema's spellings and no others.
   * @param {typeof fetch} [options.fetch]
   */
  constructor(baseUrl, { timeout = TIMEOUT_MS, retries = 2, language, strict, fetch } = {}) {
    this.baseUrl = String(baseUrl).replace(/\/+$/, "");
    this.timeout = timeout;
    this.retries = retries;
    this.language = language;
    this.strict = strict;
    this.#fetch = fetch;
  }

  /** Gives the response's body, or throws a BarakaError. An aborted `signal` throws its reason. */
  async post(path, body, { signal } = {}) {
    return this.#call(path, { method: "POST", body: JSON.stringify(seeded(path, body)) }, signal);
  }

  async get(path, { signal } = {}) {
    return this.#call(path, { method: "GET" }, signal);
  }

  async #call(path, init, signal) {
    for (let tries = 0; ; tries += 1) {
      const answer = await this.#exchange(path, init, signal);
      if (answer.ok && answer.body !== undefined) return answer.body;

      const wait = pauseBefore(tries, answer.retryAfter);
      const again = RETRIED_STATUSES.has(answer.status) && tries < this.retries;
      // Coming back sooner than the server asked would only be refused again.
      if (!again || wait > LONGEST_PAUSE_MS) throw failure(answer, parsed(init.body));
      await pause(wait, signal);
    }
  }

  async #exchange(path, init, signal) {
    signal?.throwIfAborted();
    const url = `${this.baseUrl}/${path.replace(/^\/+/, "")}`;
    const controller = new AbortController();
    const abort = () => controller.abort();
    const timer = setTimeout(abort, Math.min(this.timeout, 2 ** 31 - 1));
    signal?.addEventListener("abort", abort);
    // Browsers refuse a fetch that is called as the method of another object.
    const send = this.#fetch ?? globalThis.fetch;
    try {
      const headers = this.#headers(init);
      const response = await send(url, { ...init, headers, signal: controller.signal });
      return {
        ok: response.ok,
        status: response.status,
        retryAfter: response.headers.get("Retry-After"),
        body: parsed(await response.text()),
      };
    } catch (cause) {
      signal?.throwIfAborted();
      if (controller.signal.aborted) {
        const message = `No answer from ${url} in ${this.timeout} ms.`;
        return { status: 0, code: "timeout", message, cause };
      }
      return { status: 0, code: "network", message: `Could not reach ${url}.`, cause };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  #headers({ method }) {
    const headers = { Accept: "application/json, application/problem+json" };
    if (method === "POST") headers["Content-Type"] = "application/json";
    if (this.language) headers["Accept-Language"] = this.language;
    if (this.strict) headers.Prefer = "handling=strict";
    return headers;
  }
}

/** The body with its seeds chosen, so that every try rolls the same dice. */
function seeded(path, body) {
  if (!isObject(body)) return body;
  const route = `/${String(path)}`.replace(/[?#].*/, "").replace(/\/+$/, "");
  if (route.endsWith("/v1/verify")) return body;
  if (!route.endsWith("/v1/batch")) return { ...body, seed: body.seed ?? newSeed() };
  return Array.isArray(body.items) ? { ...body, items: body.items.map(seededItem) } : body;
}

function seededItem(item) {
  return isObject(item) ? { ...item, request: seeded(item.path, item.request) } : item;
}

function failure({ status, code, message, cause, body }, request) {
  if (status === 0) return new BarakaError(message, { code, request, cause });
  if (isObject(body) && typeof body.code === "string") {
    const detail = body.detail ?? body.title ?? body.code;
    return new BarakaError(detail, { status, code: body.code, problem: body, request });
  }
  const detail = `The answer, of status ${status}, is not one of Baraka's.`;
  return new BarakaError(detail, { status, code: "unexpected-response", request });
}

/** Retry-After is in seconds, or a date. Without it, back off, out of step with other clients. */
function pauseBefore(tries, retryAfter) {
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter) * 1000;
  const date = Date.parse(retryAfter);
  if (!Number.isNaN(date)) return Math.max(0, date - Date.now());
  return Math.min(FIRST_PAUSE_MS * 2 ** tries * (1 + Math.random() / 2), LONGEST_PAUSE_MS);
}

function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
  });
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
