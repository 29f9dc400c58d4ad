import type { Position, Town } from "thorp";
import type { Figure } from "./figure";
import { oneZone, type Point, type Thing, type TownMap } from "./map";
import { People } from "./people";
import { bearing, distance, toward, turnBetween } from "./plane";
import { Player } from "./player";
import { Scenery } from "./scenery";
import { chooseStart, type Standpoint } from "./start";

const OBSERVER_KEY = "camera";
const OBSERVER_METRES = 60;
const THINGS_METRES = 2000;
const REACH_METRES = 3;
/** Someone behind the player counts as this much further off. */
const BEHIND_METRES = 0.6;
const CIRCLE_METRES = 2.2;
const TALKING_METRES = 1.2;
const REPORT_SECONDS = 0.05;
/** Someone who keeps walking away is followed through so many routes. */
const MOST_CHASES = 6;

/** A town that has died or been closed refuses every call, and the page is told of that once, elsewhere. */
const ignore = (): undefined => undefined;

async function findOrAddPlayer(town: Town, key: string, map: TownMap): Promise<Standpoint> {
  const where = await town.where({ who: key }).catch(ignore);
  if (where) return { at: where.at, zone: town.facts.zones.indexOf(where.zone), facing: Math.PI };
  const start = chooseStart(map);
  await town.addPerson({ key, position: { at: start.at, zone: town.facts.zones[start.zone] }, facing: start.facing, avatar: true, name: "You" });
  return start;
}

async function buildScenery(town: Town, map: TownMap, { at, zone }: Pick<Standpoint, "at" | "zone">): Promise<Scenery> {
  const zoneKey = town.facts.zones[zone];
  const things = (await town.things({ centre: { at, zone: zoneKey }, radius: THINGS_METRES })) as Thing[];
  const scenery = new Scenery(oneZone(map, zone), things);
  for (const [key, points] of scenery.obstacles) town.block({ key: `scenery-${key}`, points, zone: zoneKey }).catch(ignore);
  return scenery;
}

/** The player's stay in one town: what is round them, and all that the scene tells thorp or asks of it. */
export class Visit {
  readonly player: Player;
  readonly people: People;
  private readonly zone: number;
  private sinceReport = Infinity;
  /** Counts the player's orders to walk, so that a route which comes too late is dropped. */
  private errand = 0;

  private constructor(readonly town: Town, playerKey: string, start: Standpoint, public scenery: Scenery) {
    this.zone = start.zone;
    this.player = new Player(playerKey, start.at, start.facing);
    this.people = new People(town, playerKey, start.zone);
    this.report(0);
  }

  static async begin(town: Town, playerKey: string): Promise<Visit> {
    const map = (await town.map()) as TownMap;
    const start = await findOrAddPlayer(town, playerKey, map);
    return new Visit(town, playerKey, start, await buildScenery(town, map, start));
  }

  async freshScenery(): Promise<Scenery> {
    return buildScenery(this.town, (await this.town.map()) as TownMap, { at: this.player.figure.at, zone: this.zone });
  }

  figureOf(key: string): Figure | undefined {
    return key === this.player.figure.key ? this.player.figure : this.people.figures.get(key);
  }

  update(heading: number | undefined, isRunning: boolean, seconds: number): void {
    const { player, people } = this;
    people.update();
    if (heading !== undefined) this.errand++;
    player.move(heading, isRunning, this.scenery.terrain, seconds);
    if (people.avatar) player.agreeWith(people.avatar.at, seconds);
    if (!player.figure.gait) this.faceCircle();
    this.report(seconds);
  }

  /** Whom the player could talk to now. */
  nearest(): Figure | undefined {
    const { at, facing } = this.player.figure;
    const remoteness = (figure: Figure): number =>
      distance(at, figure.at) + (Math.abs(turnBetween(facing, bearing(at, figure.at))) / Math.PI) * BEHIND_METRES;
    const inReach = [...this.people.figures.values()].filter((figure) => distance(at, figure.at) < REACH_METRES);
    return inReach.find((figure) => figure.key === this.player.companion) ?? inReach.sort((one, next) => remoteness(one) - remoteness(next))[0];
  }

  /** Gives whether the player got there. A point in a wall or in water means the nearest open ground. */
  async walkTo(wish: Point): Promise<boolean> {
    const errand = ++this.errand;
    const goal = this.scenery.terrain.roomNear(wish, 0.35) ?? wish;
    const route = await this.town.findRoute({ from: this.positionOf(this.player.figure.at), to: this.positionOf(goal) }).catch(ignore);
    if (!route || errand !== this.errand || route.points.some((point) => point.zone !== this.town.facts.zones[this.zone])) return false;
    return this.player.follow(route.points.slice(1).map((point) => point.at));
  }

  async walkUpTo(key: string): Promise<void> {
    for (let chase = 0; chase <= MOST_CHASES; chase++) {
      const at = await this.whereIs(key);
      const from = this.player.figure.at;
      if (!at) return;
      if (distance(from, at) < TALKING_METRES * 1.5 || chase === MOST_CHASES) {
        this.player.interest = at;
        this.player.companion = key;
        return;
      }
      if (!(await this.walkTo(toward(at, bearing(at, from), TALKING_METRES)))) return;
    }
  }

  private async whereIs(key: string): Promise<Point | undefined> {
    const figure = this.people.figures.get(key);
    if (figure) return figure.at;
    const where = await this.town.where({ who: key }).catch(ignore);
    return where?.zone === this.town.facts.zones[this.zone] ? where.at : undefined;
  }

  /** A circle takes in whoever stops at its edge and faces its middle. */
  private faceCircle(): void {
    const { player } = this;
    const gap = (figure: Figure): number => distance(figure.spot, player.figure.at);
    const talkers = [...this.people.figures.values()].filter((figure) => figure.circle !== 0 && !figure.gait && gap(figure) < CIRCLE_METRES);
    const [closest] = talkers.sort((one, next) => gap(one) - gap(next));
    if (closest && gap(closest) > 0.2) player.interest = closest.spot;
    if (this.people.avatar?.circle) player.figure.clip = "listen";
  }

  private report(seconds: number): void {
    this.sinceReport += seconds;
    if (this.sinceReport < REPORT_SECONDS) return;
    this.sinceReport = 0;
    const { key, at, facing } = this.player.figure;
    const position = this.positionOf(at);
    this.town.observe({ key: OBSERVER_KEY, position, radius: OBSERVER_METRES }).catch(ignore);
    if (this.people.avatar) this.town.pose({ who: key, position, facing, keepOnFloor: true }).catch(ignore);
  }

  private positionOf(at: Point): Position {
    return { at, zone: this.town.facts.zones[this.zone] };
  }
}
