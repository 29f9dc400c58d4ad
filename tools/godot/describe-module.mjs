// Usage: node tools/godot/describe-module.mjs FILE
// Prints what a WebAssembly module imports and exports, for tools/check-binaries. It fails if the module is not valid.
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
if (WebAssembly.Module.customSections(module, "dylink.0").length > 0) {
  console.log("section dylink.0");
}
for (const { name } of WebAssembly.Module.imports(module)) {
  console.log("import", name);
}
for (const { name } of WebAssembly.Module.exports(module)) {
  console.log("export", name);
}
