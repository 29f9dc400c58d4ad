// All that the page keeps of a game, in the browser or in a downloaded file.
import { builtInFile } from "thorp";
import jarl from "../content/jarl.toml?raw";
import visitor from "../content/visitor.toml?raw";

export type Files = Record<string, string>;

/** What a town is made from. A bare save from another program has no `town`, and carries its own. */
export interface Sources { town?: string; mods: string[]; files: Files }

export interface GameRecord {
  sources: Sources;
  /** Edits that the town has not accepted yet. */
  drafts: Files;
  /** The keys of the incidents that the player has made, the latest first. */
  news: string[];
  save?: Uint8Array;
}

export const newRecord = (sources: Sources): GameRecord => ({ sources, drafts: {}, news: [] });

export function withVisitor({ town, mods, files }: Sources): Sources {
  return { town, mods: [...mods, "visitor.toml"], files: { ...files, "visitor.toml": visitor } };
}

export async function birka(): Promise<GameRecord> {
  const files = { "birka.toml": await builtInFile("birka"), "jarl.toml": jarl };
  return newRecord(withVisitor({ town: "birka.toml", mods: ["jarl.toml"], files }));
}
