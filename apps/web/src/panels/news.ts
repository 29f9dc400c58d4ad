// How word of the player's deeds goes round: how many know, and who told whom.
import { PLAYER, SOURCES } from "../content/play";
import type { Incident, Knower } from "../game/answers";
import type { Game } from "../game/game";
import { button, find, make, refill, setText } from "../page/dom";
import { repeat } from "../page/timing";
import { capital, whole } from "../page/words";
import { linkTo, type Visit } from "./person";
import { passTime } from "./skipping";

const REFRESH_MILLISECONDS = 1000;
const MOST_FOLLOWED = 5;
const MOST_NAMED = 80;

export class News {
  private chosen = "";

  constructor(private readonly game: Game, private readonly visit: Visit, onNews: () => void) {
    game.onEvent("deed", ({ personKey, subject }) => {
      if (personKey !== PLAYER) return;
      game.announce("played");
      if (!subject) return;
      game.record.news = [subject, ...game.record.news].slice(0, MOST_FOLLOWED);
      void this.follow(subject);
      onNews();
    });
    find("button", "news-wait").addEventListener("click", () => {
      void passTime(game, (town) => town.skip({ seconds: town.facts.day_seconds / town.facts.hours }));
    });
    // The scene marks those who know, so this goes on while another panel is shown.
    repeat(REFRESH_MILLISECONDS, () => this.refresh());
  }

  private follow(key: string): Promise<void> {
    this.chosen = key;
    return this.refresh();
  }

  private async refresh(): Promise<void> {
    const asked = await Promise.allSettled(this.game.record.news.map((key) => this.game.answers.incident(key)));
    const incidents = asked.flatMap((each) => (each.status === "fulfilled" ? each.value : [])); // The town forgets some.
    const shown = incidents.find(({ key }) => key === this.chosen) ?? incidents.at(0);
    const choices = incidents.map(({ key, text }) =>
      button(capital(text), () => this.follow(key), { "data-key": key, "aria-pressed": String(key === shown?.key) }),
    );
    refill(find("div", "news-list"), choices);
    setText(find("p", "news-count"), shown ? countOf(shown) : "Nothing yet. Talk to someone, and give them a gift or snatch their purse.");
    find("button", "news-wait").hidden = !shown;
    refill(find("ul", "news-tellers"), this.tellers(shown?.known_to ?? []));
    this.game.scene.markKnowers(shown?.known_to.map(({ who }) => who.key) ?? []);
  }

  /** Each listener is under whoever told them. Two may have told each other, so nobody is placed twice. */
  private tellers(knowers: Knower[]): HTMLElement[] {
    const placed = new Set<Knower>();
    const branch = (knower: Knower): HTMLElement[] => {
      if (placed.has(knower) || placed.size >= MOST_NAMED) return [];
      placed.add(knower);
      const listeners = knowers.filter(({ from }) => from?.key === knower.who.key).flatMap(branch);
      const note = make("small", {}, ` ${accountOf(knower)}`);
      return [make("li", {}, linkTo(knower.who, this.visit), note, ...(listeners.length > 0 ? [make("ul", {}, ...listeners)] : []))];
    };
    const items = [...knowers.filter(({ from }) => !from), ...knowers].flatMap(branch);
    const rest = knowers.length - placed.size;
    return rest > 0 ? [...items, make("li", { class: "quiet" }, `And ${whole(rest)} more.`)] : items;
  }
}

function countOf({ known_to }: Incident): string {
  const naming = known_to.filter(({ blames }) => blames === PLAYER).length;
  const know = known_to.length === 1 ? "1 person knows" : `${whole(known_to.length)} people know`;
  return `${know}, and ${whole(naming)} can name you. They are marked in the town.`;
}

function accountOf({ source, from, blames }: Knower): string {
  const how = from ? `was told by ${from.name}` : (SOURCES[source] ?? source);
  return blames && blames !== PLAYER ? `${how}, but names someone else` : how;
}
