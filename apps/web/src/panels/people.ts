// Who is near, a search for anyone else, and the page of whoever is picked.
import { BodyFlag } from "thorp";
import type { Explanation } from "../game/answers";
import type { Game } from "../game/game";
import { button, find, make, refill, setText } from "../page/dom";
import type { Tabs } from "../page/tabs";
import { capital } from "../page/words";
import { describe, linkTo } from "./person";
import type { Talk } from "./talk";

const MOST_LISTED = 10;

export class People {
  private readonly search = find("input", "people-search");
  private readonly list = find("ul", "people-list");
  private readonly crowd = find("div", "crowd");
  private readonly page = find("article", "person");

  constructor(private readonly game: Game, private readonly tabs: Tabs, private readonly talk: Talk) {
    this.search.addEventListener("input", () => void this.refresh());
    this.page.addEventListener("keydown", (event) => event.key === "Escape" && this.goBack());
    game.onChange("opened", () => this.showCrowd());
    // A list that changes its order under the pointer or the focus would be hard to pick from.
    tabs.keepFresh("people", async () => {
      if (!this.crowd.hidden && !this.list.matches(":focus-within") && !this.isPointedAt()) await this.refresh();
    });
  }

  readonly visit = async (key: string): Promise<void> => {
    const biography = await this.game.answers.biography(key);
    const actions = make("div", { class: "row" }, button("← Everyone", () => this.goBack()));
    if (biography.state === "here") actions.append(button("Talk", () => this.talk.open(key), { class: "main", "data-key": `talk ${key}` }));
    this.page.replaceChildren(actions, ...(await describe(this.game.answers, biography, this.visit)));
    this.game.scene.select(biography.state === "here" ? key : null);
    this.crowd.hidden = true;
    this.page.hidden = false;
    this.tabs.show("people");
    this.page.focus({ preventScroll: true });
    this.page.parentElement?.scrollTo(0, 0);
  };

  /** On a touch screen, `:hover` lingers on whatever was last tapped. */
  private isPointedAt(): boolean {
    return this.list.matches(":hover") && matchMedia("(hover: hover)").matches;
  }

  private showCrowd(): void {
    this.game.scene.select(null);
    this.page.hidden = true;
    this.crowd.hidden = false;
  }

  private goBack(): void {
    this.showCrowd();
    (this.list.querySelector("button") ?? this.search).focus();
  }

  private async refresh(): Promise<void> {
    const { answers } = this.game;
    const part = this.search.value.trim();
    const who = part ? (await answers.peopleNamed(part, MOST_LISTED)).map(({ key }) => key) : this.nearest();
    const people = await Promise.all(who.map((person) => answers.explain(person)));
    if (part !== this.search.value.trim()) return;
    setText(find("h2", "people-title"), part ? "By that name" : "Near you");
    refill(this.list, people.length > 0 ? people.map((person) => this.rowOf(person)) : [make("li", { class: "quiet" }, "Nobody.")]);
  }

  private nearest(): number[] {
    const { count, ids, positions, flags } = this.game.town.bodies();
    const [x, y] = this.game.scene.playerPosition();
    const metresTo = (index: number): number => Math.hypot(positions[index * 3] - x, positions[index * 3 + 1] - y);
    return Array.from({ length: count }, (_, index) => index)
      .filter((index) => !(flags[index] & BodyFlag.avatar))
      .sort((one, other) => metresTo(one) - metresTo(other))
      .slice(0, MOST_LISTED)
      .map((index) => ids[index]);
  }

  private rowOf(person: Explanation): HTMLElement {
    const { key, name, job_name, doing } = person;
    const note = make("small", {}, capital(job_name ? `${job_name} · ${doing}` : doing));
    const talk = button("Talk", () => this.talk.open(key), { "aria-label": `Talk to ${name}`, "data-key": `talk ${key}` });
    return make("li", {}, make("div", {}, linkTo(person, this.visit), note), talk);
  }
}
