// Skips time behind a progress bar that can be stopped.
import type { Town } from "thorp";
import type { Game } from "../game/game";
import { find } from "../page/dom";
import { dateOf } from "../page/words";

export async function passTime(game: Game, begin: (town: Town) => Promise<unknown>): Promise<void> {
  const dialog = find("dialog", "skipping");
  if (dialog.open) return;
  const show = (share: number): void => {
    find("progress", "skip-progress").value = share;
    find("p", "skip-date").textContent = dateOf(game.town);
  };
  find("button", "skip-stop").onclick = dialog.oncancel = () => void game.town.stopSkip();
  show(0);
  dialog.showModal();
  try {
    await game.skip(begin, show);
    await game.scene.refreshPlaces();
  } finally {
    dialog.close();
  }
  game.announce("altered");
}
