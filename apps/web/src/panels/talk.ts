// The dialogue box: asking, deeds, and buying from whoever is behind a counter.
import type { TownEvent } from "thorp";
import { DEED_FAILURES, OFFERED_DEEDS, PLAYER } from "../content/play";
import type { Deed, Life, Topic } from "../game/answers";
import type { Game } from "../game/game";
import { button, find, refill } from "../page/dom";
import { repeat } from "../page/timing";
import { capital, spaced } from "../page/words";
import { waresOf } from "./shops";

const REFRESH_MILLISECONDS = 1000;
const MOST_FOUND = 5;
/** As far as thorp lets a talk reach. */
const PARTING_METRES = 12;
const UNLISTED_QUESTIONS = ["greet", "farewell"];

export class Talk {
  private readonly box = find("section", "talk");
  private readonly line = find("p", "talk-line");
  private readonly search = find("input", "talk-search");
  private partner?: Life;
  private hasBegun = false;
  private awaitsReply = false;
  /** The `data-key` of the button that began the talk. Its list may be refilled meanwhile. */
  private openerKey?: string | null;

  constructor(private readonly game: Game) {
    find("button", "talk-leave").addEventListener("click", () => this.leave());
    this.box.addEventListener("keydown", (event) => event.key === "Escape" && this.leave());
    this.search.addEventListener("input", () => void this.offerTopics());
    game.onChange("opened", () => this.hide());
    game.onEvent("confronted", () => this.leave());
    game.onEvent("person_removed", (event) => event.personKey === this.partner?.key && this.hide());
    game.onEvent("said", (event) => this.hear(event));
    game.onEvent("deed_failed", (event) => {
      if (event.personKey === PLAYER) this.line.textContent = DEED_FAILURES[event.subject];
    });
    repeat(REFRESH_MILLISECONDS, () => this.refresh());
  }

  async open(key: string): Promise<void> {
    this.leave();
    const partner = await this.game.answers.life(key);
    this.show(partner);
    await this.game.scene.goTo(key);
    if (partner !== this.partner) return;
    if (await this.isInReach(key)) {
      await this.game.town.beginTalk({ who: key, with: PLAYER });
      this.hasBegun = true;
      await this.refresh();
    } else {
      this.line.textContent = "You cannot get to them just now.";
    }
  }

  private show(partner: Life): void {
    this.partner = partner;
    this.openerKey = document.activeElement?.getAttribute("data-key");
    find("h2", "talk-name").textContent = partner.name;
    this.line.textContent = "You walk over…";
    this.search.value = "";
    this.search.hidden = true;
    for (const id of ["talk-deeds", "talk-topics"]) find("div", id).replaceChildren();
    this.game.scene.select(partner.key);
    this.box.hidden = false;
    this.box.focus();
  }

  /** A word in passing, which has no ticket, must not wipe out an answer that the player is reading. */
  private hear({ personKey, otherKey, ticket, text }: TownEvent): void {
    if (personKey !== this.partner?.key || otherKey !== PLAYER || !(ticket || this.awaitsReply)) return;
    this.awaitsReply = false;
    this.line.textContent = `“${text || "…"}”`;
  }

  private leave(): void {
    if (this.partner && this.hasBegun) this.game.town.endTalk({ who: this.partner.key, with: PLAYER }).catch(console.debug);
    this.hide();
  }

  private hide(): void {
    const hadFocus = this.box.contains(document.activeElement);
    this.partner = undefined;
    this.hasBegun = false;
    this.box.hidden = true;
    if (!hadFocus) return;
    const keyed = [...document.querySelectorAll<HTMLElement>("[data-key]")];
    const opener = keyed.find((each) => each.dataset.key === this.openerKey && each.checkVisibility());
    (opener ?? find("canvas", "scene")).focus();
  }

  private async isInReach(key: string): Promise<boolean> {
    const { town, scene } = this.game;
    const [near, id] = await Promise.all([
      town.peopleNear({ centre: scene.playerPosition(), radius: PARTING_METRES }),
      town.findPerson({ key }),
    ]);
    return near.includes(id);
  }

  private async refresh(): Promise<void> {
    const { partner } = this;
    if (!partner || !this.hasBegun) return;
    const [isInReach, deeds, wares] = await Promise.all([this.isInReach(partner.key), this.deedsFor(partner), this.wares(partner)]);
    if (partner !== this.partner) return;
    if (!isInReach) return this.leave();
    refill(find("div", "talk-deeds"), [...deeds, ...wares]);
    this.search.hidden = false;
    await this.offerTopics();
  }

  private async offerTopics(): Promise<void> {
    const { partner } = this;
    const part = this.search.value;
    if (!partner) return;
    const topics = part.trim() ? await this.topicsAbout(part.trim()) : await this.game.answers.topics(partner.key);
    if (partner !== this.partner || part !== this.search.value) return;
    const choices = topics.filter(({ question }) => !UNLISTED_QUESTIONS.includes(question)).map(({ text, question, about }) =>
      button(text, () => this.game.town.ask({ who: partner.key, by: PLAYER, question, about }), { "data-key": `${question} ${about ?? ""}` }),
    );
    refill(find("div", "talk-topics"), choices);
  }

  private async topicsAbout(part: string): Promise<Topic[]> {
    const [people, places] = await Promise.all([this.game.answers.peopleNamed(part, MOST_FOUND), this.game.answers.places()]);
    const named = places.filter(({ name }) => name.toLowerCase().includes(part.toLowerCase())).slice(0, MOST_FOUND);
    return [
      ...people.flatMap(({ key, name }) => [
        { question: "where", about: key, text: `Where is ${name}?` },
        { question: "opinion", about: key, text: `What do you think of ${name}?` },
      ]),
      ...named.map(({ key, name }) => ({ question: "way", about: key, text: `Which way is ${name}?` })),
    ];
  }

  private async deedsFor(partner: Life): Promise<HTMLElement[]> {
    const deeds = await this.game.answers.deeds(PLAYER, partner.key);
    return OFFERED_DEEDS.flatMap((key) => deeds.filter(({ deed }) => deed === key)).map((deed) => {
      const canTry = deed.is_open || deed.why_not === "too_far";
      const press = (): unknown => (canTry ? this.doDeed(deed, partner) : this.sayWhyNot(deed));
      return button(capital(deed.name), press, { "data-key": deed.deed, "aria-disabled": String(!canTry) });
    });
  }

  private sayWhyNot({ needs, why_not = "" }: Deed): void {
    this.line.textContent = `You cannot do that (${needs ?? spaced(why_not)}).`;
  }

  private async doDeed({ deed, name }: Deed, partner: Life): Promise<void> {
    await this.game.scene.goTo(partner.key);
    this.line.textContent = `You ${name}.`;
    this.awaitsReply = true;
    await this.game.town.doDeed({ who: PLAYER, deed, target: partner.key, ifOpen: true });
  }

  private async wares({ key, workplace }: Life): Promise<HTMLElement[]> {
    if (workplace === undefined) return [];
    const [shop, { activity = "" }] = await Promise.all([this.game.answers.shop(workplace), this.game.answers.explain(key)]);
    return shop.is_serving && this.game.town.facts.work_activities.includes(activity) ? waresOf(this.game, shop) : [];
  }
}
