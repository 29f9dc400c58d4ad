// The town's name, the time and the player's coins, over the scene.
import { PLAYER } from "../content/play";
import type { Game } from "../game/game";
import { find, setText } from "../page/dom";
import { repeat } from "../page/timing";
import { coins, dateOf } from "../page/words";

const REFRESH_MILLISECONDS = 500;

export function addSign(game: Game): void {
  const refresh = async (): Promise<void> => {
    setText(find("h1", "town-name"), game.town.facts.name);
    setText(find("span", "clock"), dateOf(game.town));
    setText(find("span", "purse"), ` · ${coins((await game.answers.life(PLAYER)).money)}`);
  };
  game.onChange("opened", refresh);
  game.onChange("altered", refresh);
  repeat(REFRESH_MILLISECONDS, refresh);
}
