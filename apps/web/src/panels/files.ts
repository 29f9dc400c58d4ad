// Downloading and opening saves, taking in a map, and starting afresh.
import type { Game } from "../game/game";
import { isMapFile, sourcesOfMap } from "../game/map-files";
import { birka, newRecord } from "../game/record";
import { decodeSave, encodeSave } from "../game/save-file";
import { find, make } from "../page/dom";
import { confirm, tell, warn } from "../page/notices";
import { whole } from "../page/words";

const LARGEST_FILE_BYTES = 256 * 1024 * 1024;
/** Long enough for any browser to have begun the download. */
const LINK_MILLISECONDS = 60_000;

export function addFiles(game: Game, saveNow: () => Promise<void>): void {
  find("button", "save-now").addEventListener("click", () => void saveNow());
  find("button", "download").addEventListener("click", () => void download(game));
  find("button", "afresh").addEventListener("click", () => void startAfresh(game));
  offerChooser("choose-save", "save-file", ([file]) => openSave(game, file));
  offerChooser("choose-map", "map-files", (files) => openMap(game, files));
  acceptDrops((files) => (files.length > 1 || files.some(isMapFile) ? openMap(game, files) : openSave(game, files[0])));
}

function offerChooser(buttonId: string, inputId: string, take: (files: File[]) => unknown): void {
  const input = find("input", inputId);
  find("button", buttonId).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or the same file could not be chosen twice.
    if (files.length > 0) take(files);
  });
}

function acceptDrops(take: (files: File[]) => unknown): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle("dropping", isOn);
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("dragover", (event) => {
    if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    highlight(false);
    if (files.length === 0) return;
    event.preventDefault();
    take(files);
  });
}

async function download(game: Game): Promise<void> {
  const href = URL.createObjectURL(encodeSave(await game.snapshot()));
  make("a", { href, download: `${game.town.facts.name}-day-${whole(game.town.clock.day + 1)}.town` }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MILLISECONDS);
}

function refuseHuge(files: File[]): void {
  if (files.some(({ size }) => size > LARGEST_FILE_BYTES)) throw new Error("The file is far too large.");
}

async function openSave(game: Game, file: File): Promise<void> {
  try {
    refuseHuge([file]);
    await game.open(decodeSave(new Uint8Array(await file.arrayBuffer())));
    tell(`Opened ${file.name}.`);
  } catch (error) {
    warn(`${file.name} could not be opened as a save, so your town goes on as it was.`, error);
  }
}

async function openMap(game: Game, files: File[]): Promise<void> {
  try {
    refuseHuge(files.filter(isMapFile));
    const sources = await sourcesOfMap(files);
    if (!(await confirmLoss("Make this map the town?", "Use the map"))) return;
    await game.open(newRecord(sources));
    const doubt = game.town.facts.warnings.at(0);
    if (doubt) warn("Your map is the town now, but look under Edit:", doubt);
    else tell("Your map is the town now. Its settings are under Edit.");
  } catch (error) {
    warn("That map could not be used, so your town goes on as it was.", error);
  }
}

async function startAfresh(game: Game): Promise<void> {
  if (await confirmLoss("Start afresh?", "Start afresh")) await game.open(await birka());
}

function confirmLoss(title: string, yes: string): Promise<boolean> {
  return confirm(title, "This replaces your town and your edits. To keep them, download a save first.", yes, "Cancel");
}
