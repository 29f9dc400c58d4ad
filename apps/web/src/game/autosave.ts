// Saves in the browser: now and then, soon after the player does something, and as the page is hidden.
import { find } from "../page/dom";
import { warn } from "../page/notices";
import { afterLull } from "../page/timing";
import { causeOf, dateOf } from "../page/words";
import type { Game } from "./game";
import { keep } from "./storage";

const INTERVAL_MILLISECONDS = 15_000;
const LULL_MILLISECONDS = 700;

/** Gives a function that saves at once. */
export function startAutosave(game: Game): () => Promise<void> {
  const status = find("p", "saved");
  let hasWarned = false;
  const save = async (): Promise<void> => {
    status.ariaBusy = "true";
    try {
      await keep(await game.snapshot());
      status.textContent = `Saved in this browser: ${dateOf(game.town)}.`;
    } catch (error) {
      status.textContent = `Not saved: ${causeOf(error)}`;
      if (!hasWarned) warn("The town could not be saved in this browser. Download a save to keep it.", error);
      hasWarned = true;
    }
    status.ariaBusy = "false";
  };
  const saveSoon = afterLull(LULL_MILLISECONDS, save);
  game.onChange("opened", save);
  game.onChange("altered", saveSoon);
  game.onChange("played", saveSoon);
  setInterval(() => void (document.hidden || save()), INTERVAL_MILLISECONDS);
  document.addEventListener("visibilitychange", () => void (document.hidden && save()));
  return save;
}
