// The page's end of a worker: requests that are answered, and notices that are not.
import { ThorpError } from "./error.js";
import type { Notice, Request } from "./messages.js";
import { nodeModule } from "./node.js";

interface Thread {
  postMessage(request: Request): void;
  terminate(): unknown;
}

export class Link {
  onNotice: (notice: Notice) => void = () => undefined;
  onFailure: (error: ThorpError) => void = () => undefined;
  /** Of the page's time, in milliseconds. */
  busy = 0;

  readonly #thread = this.#start();
  readonly #waiting = new Map<number, { resolve: (value: unknown) => void; reject: (error: ThorpError) => void }>();
  #lastId = 0;
  #ending: ThorpError | undefined;

  request(method: string, value?: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#ending) {
        throw this.#ending;
      }
      const began = performance.now();
      try {
        this.#thread.postMessage({ id: ++this.#lastId, method, value });
      } catch (thrown) {
        throw new ThorpError(`${method} takes only plain data: ${String(thrown)}`, "bad_argument");
      }
      this.#waiting.set(this.#lastId, { resolve, reject });
      this.busy += performance.now() - began;
    });
  }

  /** What is waiting, and whatever is asked later, fails with `cause`. */
  end(cause: ThorpError): void {
    this.#ending ??= cause;
    this.#thread.terminate();
    this.#waiting.forEach(({ reject }) => {
      reject(cause);
    });
    this.#waiting.clear();
  }

  #start(): Thread {
    const threads = typeof Worker === "undefined" ? nodeModule("node:worker_threads") : undefined;
    if (threads) {
      const script = "./worker.js"; // Not in the form that bundlers look for.
      const thread = new threads.Worker(new URL(script, import.meta.url), { execArgv: [] });
      thread.on("message", (notice: Notice) => {
        this.#hear(notice);
      });
      thread.on("error", (error: Error) => {
        this.#fail(new ThorpError(`thorp's worker has failed: ${error.message}`, "failed"));
      });
      return thread;
    }
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<Notice>) => {
      const began = performance.now();
      const notice = event.data; // It is copied out only now.
      this.busy += performance.now() - began;
      this.#hear(notice);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(new ThorpError(`thorp's worker has failed: ${event.message || "its script cannot be loaded"}`, "failed"));
    };
    return worker;
  }

  #hear(notice: Notice): void {
    if (this.#ending) {
      return;
    }
    if (notice.type === "failure") {
      this.#fail(new ThorpError(notice.fault.message, notice.fault.status));
    } else if (notice.type === "reply") {
      const waiting = this.#waiting.get(notice.id);
      this.#waiting.delete(notice.id);
      if (notice.fault) {
        waiting?.reject(new ThorpError(notice.fault.message, notice.fault.status));
      } else {
        waiting?.resolve(notice.value);
      }
    } else {
      this.onNotice(notice);
    }
  }

  #fail(error: ThorpError): void {
    if (!this.#ending) {
      this.end(error);
      this.onFailure(error);
    }
  }
}
