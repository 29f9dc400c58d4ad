// Makes a town's sources from a map and the files that came with it.
import { PEOPLE_ON_A_MAP } from "../content/play";
import { type Files, type Sources, withVisitor } from "./record";

const MAP = /\.(tmx|tmj|ldtk)$/i;
const MAP_OR_PART = /\.(tmx|tmj|ldtk|ldtkl|json|tsx|tsj|tx|tj)$/i;
const JSON_MAP = /"type"\s*:\s*"map"/;
const QUOTED_PATH = /"[^"\n<>]*[/\\]([^"\n/\\<>]+)"/g;

export const isMapFile = (file: File): boolean => MAP_OR_PART.test(file.name);

export async function sourcesOfMap(chosen: File[]): Promise<Sources> {
  const texts = await Promise.all(chosen.filter(isMapFile).map(async (file) => [file.name, await file.text()] as const));
  const map = texts.find(([name]) => MAP.test(name)) ?? texts.find(([, text]) => JSON_MAP.test(text));
  if (!map) throw new Error("None of those files is a map. Give a .tmx, .tmj or .ldtk file, together with its tilesets.");
  const names = new Set(texts.map(([name]) => name));
  const files: Files = Object.fromEntries(texts.map(([name, text]) => [name, withoutFolders(text, names)]));
  return withVisitor({ town: "town.toml", mods: [], files: { "town.toml": townFileFor(map[0]), ...files } });
}

/** A browser gives files without their folders, so a map must name its tilesets without theirs. */
function withoutFolders(text: string, names: Set<string>): string {
  return text.replace(QUOTED_PATH, (path, name: string) => (names.has(name) ? `"${name}"` : path));
}

function townFileFor(map: string): string {
  return `# Your map, as a town. For another number of people, change it and begin anew.
name = ${JSON.stringify(map.replace(MAP_OR_PART, ""))}
people = ${String(PEOPLE_ON_A_MAP)}

[[map]]
file = ${JSON.stringify(map)}
cell = 1 # Metres to a tile.
# collision = "layer:Walls" # If thorp guesses wrong about what blocks.
`;
}
