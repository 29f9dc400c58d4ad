// Node's own modules, reached without an import that a bundler would try to follow.

interface Port {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  on(event: string, listener: (value: never) => void): void;
  terminate(): unknown;
}

interface Modules {
  "node:fs": { readFileSync(url: URL): Uint8Array<ArrayBuffer> };
  "node:worker_threads": { Worker: new (url: URL, options: { execArgv: string[] }) => Port; parentPort: Port | null };
}

/** Undefined in a browser. */
export function nodeModule<Name extends keyof Modules>(name: Name): Modules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?: (id: string) => Modules[Name] } };
  return process?.getBuiltinModule?.(name);
}
