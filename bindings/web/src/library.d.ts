// Emscripten writes library.js, beside library.wasm.

interface Settings {
  wasmMemory: WebAssembly.Memory;
  readFile(path: number, contents: number): number;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}

export default function start(settings: Settings): Promise<unknown>;
