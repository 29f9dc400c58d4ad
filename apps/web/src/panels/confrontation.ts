// Someone has come to fine or arrest the player, who may let them or refuse.
import type { TownEvent } from "thorp";
import { PLAYER } from "../content/play";
import type { Game } from "../game/game";
import { confirm } from "../page/notices";
import { spaced } from "../page/words";

export function addConfrontations(game: Game): void {
  game.onEvent("confronted", (event) => event.otherKey === PLAYER && !game.town.clock.skipping && confront(game, event));
}

async function confront(game: Game, { personKey, text, question }: TownEvent): Promise<void> {
  const { town, answers } = game;
  town.setSpeed(0); // They would wait only half a minute, and a slow reader should not lose the choice.
  try {
    const [{ name }, deeds] = await Promise.all([answers.identify(personKey), answers.deeds(personKey, PLAYER)]);
    const errand = deeds.find(({ deed }) => deed === text)?.name ?? spaced(text);
    const yes = await confirm(`${name} stops you`, `They have come to ${errand}.`, "Let them", "Refuse");
    await town.allowDeed({ question, yes });
    game.announce("played");
  } finally {
    town.setSpeed(1);
  }
}
