// The stories that thorp finds in the chronicle.
import type { Story } from "../game/answers";
import type { Game } from "../game/game";
import { find, make, refill } from "../page/dom";
import type { Tabs } from "../page/tabs";
import { linkTo, type Visit } from "./person";

const MOST_STORIES = 12;
const REFRESH_MILLISECONDS = 15_000;

export function addStories(game: Game, tabs: Tabs, visit: Visit): void {
  const cardOf = async ({ title, text, is_complete, cast }: Story): Promise<HTMLElement> => {
    const people = await Promise.allSettled(Object.values(cast).map((key) => game.answers.biography(key)));
    const links = people.flatMap((person) => (person.status === "fulfilled" ? linkTo(person.value, visit) : []));
    const heading = make("h3", {}, title, make("small", {}, is_complete ? "" : " · still unfolding"));
    return make("article", {}, heading, make("p", {}, text), make("div", { class: "row" }, ...links));
  };
  const refresh = async (): Promise<void> => {
    const cards = await Promise.all((await game.answers.stories(MOST_STORIES)).map(cardOf));
    refill(find("div", "story-list"), cards.length > 0 ? cards : [make("p", {}, "There are none yet.")]);
  };
  tabs.keepFresh("stories", refresh, REFRESH_MILLISECONDS);
}
