// Fetches the WebAssembly, and starts an instance of it with a memory of its own.
import { ThorpError, asThorpError, refuse } from "./error.js";
import { statusNumbers } from "./generated/api.js";
import { Heap } from "./heap.js";
import start from "./library.js";
import { nodeModule } from "./node.js";
import type { LoadOptions } from "./types.js";

const pagesInMegabyte = 16;
const firstMegabytes = 16;
const leastMegabytes = 32;
const mostMegabytes = 2048;
/** For the progress, if the server sends it compressed and so does not tell its size. */
const usualBytes = 7e6;

let compiled: Promise<WebAssembly.Module> | undefined;

async function download(url: URL, onProgress: (share: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  const files = url.protocol === "file:" ? nodeModule("node:fs") : undefined;
  if (files) {
    return files.readFileSync(url);
  }
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new ThorpError(`${url.href} cannot be fetched: ${String(response.status)}`, "not_found");
  }
  const stated = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      received += piece.length;
      onProgress(Math.min(1, received / (stated || usualBytes)));
      stream.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

function answerRead(heap: Heap, path: number, contents: number): number {
  const bytes = heap.readFile(heap.at("thorp_text", path).toText());
  try {
    const text = bytes && heap.text(bytes);
    heap.at("thorp_bytes", contents).set("data", text?.get("data") ?? 0).set("size", text?.get("size") ?? 0);
  } catch {
    return statusNumbers.out_of_memory;
  }
  return bytes ? 0 : statusNumbers.not_found;
}

export async function startInstance({ memoryMegabytes = mostMegabytes, onProgress }: LoadOptions): Promise<Heap> {
  if (!(memoryMegabytes >= leastMegabytes && memoryMegabytes <= mostMegabytes)) {
    refuse(`'memoryMegabytes' must be from ${String(leastMegabytes)} to ${String(mostMegabytes)}`);
  }
  try {
    compiled ??= download(new URL("./library.wasm", import.meta.url), (share) => onProgress?.(share)).then((bytes) =>
      WebAssembly.compile(bytes),
    );
    const module = await compiled;
    const maximum = Math.floor(memoryMegabytes * pagesInMegabyte);
    const wasmMemory = new WebAssembly.Memory({ initial: firstMegabytes * pagesInMegabyte, maximum });
    return await new Promise<Heap>((resolve, reject) => {
      let heap: Heap;
      const readFile = (path: number, contents: number): number => answerRead(heap, path, contents);
      const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void => {
        WebAssembly.instantiate(module, imports)
          .then((instance) => {
            heap = new Heap(wasmMemory, instance.exports);
            done(instance);
          })
          .catch(reject);
      };
      start({ wasmMemory, readFile, instantiateWasm }).then(() => {
        resolve(heap);
      }, reject);
    });
  } catch (thrown) {
    compiled = undefined;
    throw asThorpError(thrown);
  }
}
