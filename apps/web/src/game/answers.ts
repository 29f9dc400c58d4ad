// The town's JSON answers, as far as the page reads them. The manual has all their fields.
import type { Person, Town } from "thorp";
import { PLAYER } from "../content/play";

export interface Named { key: string; name: string }
export interface Topic { question: string; about?: string; text: string }
export interface Deed { deed: string; name: string; is_open: boolean; why_not?: string; needs?: string }
export interface Shop extends Named { sells: Record<string, number>; is_serving: boolean }
export interface Place extends Named { at: number[]; removed?: boolean; plot?: unknown }
export interface Entry { day: number; text: string }
export interface Story { title: string; text: string; is_complete: boolean; cast: Record<string, string> }
export interface Knower { who: Named; source: string; from?: Named; blames?: string }
export interface Incident { key: string; text: string; known_to: Knower[] }
export interface Opinion { of: Named; opinion: number; reasons: { reason: string; amount: number }[] }

export interface Life extends Named {
  age: number;
  money: number;
  job_name?: string;
  home_name?: string;
  workplace?: string;
  traits: string[];
  statuses: { name: string }[];
  opinions: Opinion[];
  owns: Record<string, number>;
}

export interface Explanation extends Named {
  doing: string;
  job_name?: string;
  activity?: string;
  chosen_because?: string;
  options?: { activity_name: string; place_name?: string; lost_because?: string }[];
}

export interface Relative extends Named {
  state: "here" | "dead" | "left";
  age: number;
  parents?: Relative[];
  children?: Relative[];
}

export interface Biography extends Relative { siblings: Relative[]; spouses: Relative[]; entries: Entry[] }

export interface Ledger {
  residents: number;
  houses: number;
  homeless: number;
  hunger: number;
  contentment: number;
  factions: { key: string; residents: number }[];
  accounts: { treasury: number };
  variables: Partial<Record<string, number>>;
}

const as = <Answer>(answer: Promise<unknown>): Promise<Answer> => answer as Promise<Answer>;

export class Answers {
  constructor(private readonly town: Town) {}

  identify = (person: Person) => as<Named>(this.town.identify({ who: person }));
  life = (person: Person) => as<Life>(this.town.life({ who: person }));
  explain = (person: Person) => as<Explanation>(this.town.explain({ who: person }));
  topics = (person: Person) => as<Topic[]>(this.town.topics({ who: person, by: PLAYER }));
  deeds = (person: Person, target: string) => as<Deed[]>(this.town.deeds({ who: person, target }));
  opinionOfPlayer = (person: Person) => this.town.opinion({ who: person, of: PLAYER });
  biography = (key: string) => as<Biography>(this.town.biography({ key }));
  incident = (key: string) => as<Incident>(this.town.incident({ key }));
  shop = (place: string) => as<Shop>(this.town.property({ place }));
  ledger = () => as<Ledger>(this.town.ledger());
  offices = () => as<{ office: string; holder?: string }[]>(this.town.offices());
  stories = async (most: number) => (await as<{ stories: Story[] }>(this.town.stories({ most }))).stories;

  /** Those that stand: not removed, and no bare plots. */
  async places(): Promise<Place[]> {
    const map = await as<{ places: Place[] }>(this.town.map());
    return map.places.filter((place) => !place.removed && !place.plot);
  }

  async peopleNamed(part: string, most: number): Promise<Named[]> {
    const ids = await this.town.peopleNamed({ part, most });
    const people = await Promise.all(Array.from(ids, this.identify));
    return people.filter((person) => person.key !== PLAYER);
  }

  /** The mean of everyone's opinion of the player. */
  async repute(ledger: Ledger): Promise<number> {
    const sums = await Promise.all(
      ledger.factions.map(async ({ key, residents }) => residents * (await this.town.standing({ faction: key, of: PLAYER }))),
    );
    return sums.reduce((total, sum) => total + sum, 0) / Math.max(1, ledger.residents);
  }
}
