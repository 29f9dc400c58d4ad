#!/usr/bin/env node
// The thorp command.
import start from "./command.js";

const { process } = globalThis as unknown as { process: { argv: string[]; exitCode: number } };

await start({
  arguments: process.argv.slice(2),
  thisProgram: "thorp",
  locateFile: () => new URL("./library.wasm", import.meta.url).href,
  onExit: (status) => {
    process.exitCode = status;
  },
});
