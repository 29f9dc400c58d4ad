// The worker's end: it opens one town, and answers the page's requests about it.
import { load } from "./direct.js";
import { asThorpError, refuse } from "./error.js";
import { commands } from "./generated/calls.js";
import type { Request } from "./messages.js";
import { nodeModule } from "./node.js";
import { type Post, Runner } from "./runner.js";
import type { LoadOptions, WorldOptions } from "./types.js";
import type { World } from "./world.js";

/** Of the progress. The rest is for making the town. */
const shareForLoading = 0.8;

const port = nodeModule("node:worker_threads")?.parentPort;
const post: Post = (notice, transfer = []) => {
  if (port) {
    port.postMessage(notice, transfer);
  } else {
    self.postMessage(notice, { transfer });
  }
};
let running: { world: World; runner: Runner } | undefined;

async function open({ memoryMegabytes, speed = 1, ...options }: WorldOptions & LoadOptions & { speed?: number }): Promise<void> {
  const onProgress = (share: number): void => {
    post({ type: "progress", share: share * shareForLoading });
  };
  const world = (await load({ onProgress, ...(memoryMegabytes === undefined ? {} : { memoryMegabytes }) })).open(options);
  running = { world, runner: new Runner(world, post) };
  running.runner.setSpeed(speed);
  running.runner.tell();
}

async function answer(method: string, value: unknown): Promise<unknown> {
  if (method === "open") {
    return open(value as WorldOptions);
  }
  if (method === "builtInFile") {
    return (await load()).builtInFile(value as string);
  }
  const { world, runner } = running ?? refuse("no town is open");
  if (method === "setSpeed") {
    runner.setSpeed(value);
    return undefined;
  }
  const result = (Reflect.get(world, method) as (given: unknown) => unknown).call(world, value);
  if (method === "step" || method === "reload") {
    runner.tell();
  }
  if (method === "step" || method in commands) {
    runner.wake();
  }
  return result;
}

function hear({ id, method, value }: Request): void {
  answer(method, value).then(
    (result) => {
      post({ type: "reply", id, value: result });
    },
    (thrown: unknown) => {
      const { message, status } = asThorpError(thrown);
      post({ type: "reply", id, fault: { message, status } });
    },
  );
}

if (port) {
  port.on("message", hear);
} else {
  self.onmessage = (event: MessageEvent<Request>) => {
    hear(event.data);
  };
}
