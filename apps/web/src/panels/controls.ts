// Between the scene and the page: who has the keyboard, and the offer to talk to whoever is near.
import type { Game } from "../game/game";
import { find, isTyping } from "../page/dom";
import type { Visit } from "./person";
import type { Talk } from "./talk";

const TALK_KEY = "KeyE";

export function addControls(game: Game, talk: Talk, visit: Visit): void {
  const prompt = find("button", "prompt");
  const isPlaying = (): boolean => !isTyping() && !document.querySelector("dialog[open]");
  let nearest: string | null = null;

  game.scene.onPick = visit;
  game.scene.onNearest = async (key) => {
    nearest = key;
    const person = key === null ? undefined : await game.answers.identify(key).catch(() => undefined);
    if (key !== nearest) return;
    prompt.hidden = !person;
    prompt.textContent = `Talk to ${person?.name ?? ""} (E)`;
  };
  prompt.addEventListener("click", () => void (nearest && talk.open(nearest)));
  document.addEventListener("keydown", (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
    if (event.code === TALK_KEY && isPlain && isPlaying() && prompt.checkVisibility()) prompt.click();
  });
  document.addEventListener("focusin", () => game.scene.setControlsEnabled(!isTyping()));
  document.addEventListener("focusout", () => game.scene.setControlsEnabled(true));
}
