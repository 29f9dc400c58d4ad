// Puts the page together, and opens the town that this browser has kept, or else Birka.
import { startAutosave } from "./game/autosave";
import { Game } from "./game/game";
import { birka, type GameRecord } from "./game/record";
import { keep, recall } from "./game/storage";
import { find } from "./page/dom";
import { warn } from "./page/notices";
import { Tabs } from "./page/tabs";
import { offerWelcome } from "./page/welcome";
import { causeOf } from "./page/words";
import { addConfrontations } from "./panels/confrontation";
import { addControls } from "./panels/controls";
import { Editor } from "./panels/editor";
import { addFiles } from "./panels/files";
import { News } from "./panels/news";
import { People } from "./panels/people";
import { Rule } from "./panels/rule";
import { addShops } from "./panels/shops";
import { addSign } from "./panels/sign";
import { addStories } from "./panels/stories";
import { Talk } from "./panels/talk";
import { TownScene } from "./scene/scene";

function addPanels(game: Game): void {
  const tabs = new Tabs();
  const talk = new Talk(game);
  const { visit } = new People(game, tabs, talk);
  new News(game, visit, () => tabs.show("news"));
  new Rule(game, tabs);
  new Editor(game);
  addSign(game);
  addShops(game, tabs);
  addStories(game, tabs, visit);
  addConfrontations(game);
  addControls(game, talk, visit);
  addFiles(game, startAutosave(game));
}

async function resume(game: Game, kept: GameRecord): Promise<void> {
  try {
    await game.open(kept);
  } catch (error) {
    await keep(kept, "unreadable");
    await game.open(await birka());
    warn("The town that this browser had saved would not open, so here is a new one.", error);
  }
}

async function start(): Promise<void> {
  const game = new Game(new TownScene(find("canvas", "scene"), find("div", "bubbles")));
  addPanels(game);
  const kept = await recall().catch(() => undefined); // Without storage it can still be played, and the autosave says so.
  await (kept ? resume(game, kept) : game.open(await birka()));
  offerWelcome(!kept);
  Object.assign(window, { game }); // For trying the package in the browser's console, as `game.town`.
  window.addEventListener("unhandledrejection", (event) => warn("That could not be done.", event.reason));
}

start().catch((error: unknown) => {
  find("progress", "loading-progress").hidden = true;
  find("p", "loading-text").textContent = `The town could not start. It needs WebGL 2 and WebAssembly. ${causeOf(error)}`;
});
