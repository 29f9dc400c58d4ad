// "thorp/direct": towns on the calling thread, for tools, tests and servers.
import { startInstance } from "./instance.js";
import { builtInText } from "./town_maker.js";
import type { LoadOptions, WorldOptions } from "./types.js";
import { type World, WorldCore } from "./world.js";

export { ThorpError, type Status } from "./error.js";
export { BodyFlag } from "./generated/api.js";
export type * from "./types.js";
export type { World };

export interface Thorp {
  open(options?: WorldOptions): World;
  /** "birka", "station", "starter", "rules" or "schema". */
  builtInFile(name: string): string;
  /** Runs a known town, and throws unless this engine gives the hash that every other does. */
  selfTest(): void;
}

/** Each call gives an instance with a memory of its own, which is freed with its last world. */
export async function load(options: LoadOptions = {}): Promise<Thorp> {
  const heap = await startInstance(options);
  return {
    open: (world = {}) => WorldCore.open(heap, world),
    builtInFile: (name) => heap.scoped(() => builtInText(heap, name)),
    selfTest: () => {
      heap.check("thorp_self_test", 0);
    },
  };
}
