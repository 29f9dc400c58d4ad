// Makes a thorp_town of files that are in memory. Each function must be called within a scope of the heap.
import { ThorpError, refuse } from "./error.js";
import { ImportFlag } from "./generated/api.js";
import { type Heap, type Struct, layoutOf } from "./heap.js";
import type { Facts, FileContents, TownSource } from "./types.js";

const builtInTowns = ["birka", "station", "starter"];

export interface MadeTown {
  handle: number;
  facts: Facts;
}

export function builtInText(heap: Heap, name: string): string {
  const file = heap.struct("thorp_file");
  heap.check("thorp_built_in_file", heap.text(name).address, file.address);
  return file.part("contents").toText();
}

/** Without its "." and "..", so that a map finds its tileset by any path. */
function plainPath(path: string): string {
  const kept: string[] = [];
  for (const part of path.normalize().split(/[/\\]/)) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") {
      kept.pop();
    } else if (part !== "." && part !== "") {
      kept.push(part);
    }
  }
  return kept.join("/");
}

function bytesOf(path: string, contents: FileContents): Uint8Array {
  if (typeof contents === "string") {
    return new TextEncoder().encode(contents);
  }
  return contents instanceof Uint8Array ? contents : refuse(`the file '${path}' must be a string or a Uint8Array`);
}

function create(heap: Heap, def: Struct, warnings: string[]): MadeTown {
  const handle = heap.handleFrom("thorp_town_create", def.address);
  try {
    return { handle, facts: { ...(JSON.parse(heap.textFrom("thorp_town_facts", handle).toText()) as Facts), warnings } };
  } catch (thrown) {
    heap.call("thorp_town_destroy", handle);
    throw thrown;
  }
}

export function townOfSave(heap: Heap, save: Struct): MadeTown {
  return create(heap, heap.struct("thorp_town_def").set("save", save), []);
}

function importLevels(heap: Heap, source: TownSource, file: Struct, isTownFile: boolean): number {
  const def = heap.struct("thorp_import_def").set("name", file.part("name")).set("contents", file.part("contents"));
  def.set("flags", isTownFile ? ImportFlag.townFile : 0).set("collision", heap.text(source.collision ?? ""));
  def.set("cell_metres", source.cell ?? def.get("cell_metres"));
  heap.call("thorp_web_read_files", def.address);
  return heap.handleFrom("thorp_import_create", def.address);
}

export function townOfFiles(heap: Heap, source: TownSource): MadeTown {
  const { town = "birka", mods = [] } = source;
  const files = new Map(Object.entries(source.files ?? {}).map(([path, contents]) => [plainPath(path), bytesOf(path, contents)]));
  heap.readFile = (path) => files.get(plainPath(path));
  const fileAt = (path: string): Struct => {
    const contents = heap.readFile(path) ?? (builtInTowns.includes(path) ? builtInText(heap, path) : undefined);
    if (contents === undefined) {
      throw new ThorpError(`${path}: it is not among the files, and the built-in towns are ${builtInTowns.join(", ")}`, "not_found");
    }
    return heap.struct("thorp_file").set("name", heap.text(path)).set("contents", heap.text(contents));
  };
  const main = fileAt(town);
  const isTownFile = heap.call("thorp_import_knows", main.part("name").address) === 0;
  const imported = importLevels(heap, source, main, isTownFile);
  try {
    const count = heap.allocate(4);
    const first = heap.call("thorp_import_objects", imported, count);
    const objects = Array.from({ length: heap.view.getUint32(count, true) }, (_, index) =>
      heap.at("thorp_file", first + index * layoutOf("thorp_file").size),
    );
    const all = [...objects, ...(isTownFile ? [main] : []), ...mods.map(fileAt)];
    const def = heap.struct("thorp_town_def").set("files", heap.array(all)).set("file_count", all.length);
    // A struct that a function gives is written to its first parameter.
    const report = heap.struct("thorp_text");
    heap.call("thorp_import_report", report.address, imported);
    const { warnings } = JSON.parse(report.toText()) as { warnings: string[] };
    return create(heap, def.set("level", heap.call("thorp_import_level", imported)), warnings);
  } finally {
    heap.call("thorp_import_destroy", imported);
    heap.readFile = () => undefined;
  }
}
