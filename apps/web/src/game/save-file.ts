// A downloaded save: a heading, a line of JSON with the town's files, and then thorp's own save.
import { type Files, type GameRecord, newRecord } from "./record";

const HEADING = new TextEncoder().encode("thorp web town 1\n");
const NEWLINE = 0x0a;

export function encodeSave({ save, ...rest }: GameRecord): Blob {
  return new Blob([HEADING, `${JSON.stringify(rest)}\n`, new Uint8Array(save ?? [])]);
}

/** A file without the heading is taken for a bare save, such as `thorp run --save` writes, and thorp judges it. */
export function decodeSave(bytes: Uint8Array): GameRecord {
  if (bytes.length === 0) throw new Error("The file is empty.");
  if (!HEADING.every((byte, index) => bytes[index] === byte)) return { ...newRecord({ mods: [], files: {} }), save: bytes };
  const end = bytes.indexOf(NEWLINE, HEADING.length);
  const record = end < 0 ? undefined : parse(bytes.subarray(HEADING.length, end));
  if (!isRecord(record) || end + 1 === bytes.length) throw new Error("The file is damaged or cut short.");
  const { town, mods, files } = record.sources;
  return { sources: { town, mods, files }, drafts: record.drafts, news: record.news, save: bytes.slice(end + 1) };
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every((each) => typeof each === "string");
const isFiles = (value: unknown): value is Files => isObject(value) && isTexts(Object.values(value));

function isRecord(value: unknown): value is GameRecord {
  if (!isObject(value) || !isObject(value.sources)) return false;
  const { town, mods, files } = value.sources;
  return isTexts([town ?? ""]) && isTexts(mods) && isFiles(files) && isFiles(value.drafts) && isTexts(value.news);
}
