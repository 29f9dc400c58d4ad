// Emscripten writes command.js. Its WebAssembly is library.wasm.

interface Settings {
  arguments: string[];
  thisProgram: string;
  locateFile(): string;
  onExit(status: number): void;
}

export default function start(settings: Settings): Promise<unknown>;
