import { BodyFlag, type Town } from "thorp";
import { Figure } from "./figure";
import { lookOf, type Life, type Look } from "./looks";
import type { Point } from "./map";
import { turnBetween } from "./plane";
import { CLIP_OF_TAG, type ClipName } from "./poses";

type Bodies = ReturnType<Town["bodies"]>;

const COWERING = 2;
/** So that a crowd coming into view does not hold up the player's own questions. */
const MOST_QUESTIONS = 24;

function pointAt(values: Float32Array, index: number): Point {
  return [values[index * 3] ?? 0, values[index * 3 + 1] ?? 0, values[index * 3 + 2] ?? 0];
}

/** Turns thorp's bodies into figures. */
export class People {
  /** Everyone with a body in the player's zone, by key, but for the player. */
  figures = new Map<string, Figure>();
  /** Where thorp has the player. There is no such body during a skip. */
  avatar: { at: Point; circle: number } | undefined;
  /** A key without a look has been asked about. */
  private readonly looks = new Map<string, Look | undefined>();
  private questions = 0;

  constructor(private readonly town: Town, private readonly playerKey: string, private readonly zone: number) {}

  /** For when years have passed, and children have grown. */
  forgetLooks(): void {
    this.looks.clear();
  }

  update(): void {
    const bodies = this.town.bodies();
    const figures = new Map<string, Figure>();
    this.avatar = undefined;
    for (let index = 0; index < bodies.count; index++) {
      const key = this.town.keyOf(bodies.ids[index] ?? 0);
      if (!key || bodies.zones[index] !== this.zone) continue;
      if (key === this.playerKey) {
        this.avatar = { at: pointAt(bodies.positions, index), circle: bodies.circles[index] ?? 0 };
        continue;
      }
      const look = this.lookFor(key) ?? this.figures.get(key)?.look;
      if (!look) continue;
      const figure = this.figures.get(key) ?? new Figure(key, look);
      figure.look = look;
      this.follow(figure, bodies, index);
      figures.set(key, figure);
    }
    this.figures = figures;
  }

  private lookFor(key: string): Look | undefined {
    if (!this.looks.has(key) && this.questions < MOST_QUESTIONS) void this.askAbout(key);
    return this.looks.get(key);
  }

  private async askAbout(key: string): Promise<void> {
    this.looks.set(key, undefined);
    this.questions++;
    // They may have died since; if not, plain clothes will do.
    const life = await this.town.life({ who: key }).catch(() => ({}));
    this.questions--;
    this.looks.set(key, lookOf(key, life as Life));
  }

  private follow(figure: Figure, bodies: Bodies, index: number): void {
    const flags = bodies.flags[index] ?? 0;
    const [east, north] = pointAt(bodies.velocities, index);
    figure.spot = pointAt(bodies.spots, index);
    figure.at = flags & BodyFlag.inSlot ? figure.spot : pointAt(bodies.positions, index);
    figure.facing = bodies.facings[index] ?? 0;
    figure.headTurn = turnBetween(figure.facing, bodies.headFacings[index] ?? 0);
    figure.speed = Math.hypot(east, north);
    figure.circle = bodies.circles[index] ?? 0;
    figure.isCarrying = (bodies.carries[index] ?? -1) >= 0;
    figure.clip = flags & BodyFlag.knockedOut ? "lie" : this.clipOf(figure, bodies, index);
  }

  /** In the order of docs/recipes/animating.md. */
  private clipOf(figure: Figure, bodies: Bodies, index: number): ClipName {
    const { animations, activities } = this.town.facts;
    const flags = bodies.flags[index] ?? 0;
    const tagged = (tags: readonly string[], numbers: Int32Array): ClipName | undefined => CLIP_OF_TAG.get(tags[numbers[index] ?? -1] ?? "");
    const inSlot = flags & BodyFlag.inSlot ? tagged(animations, bodies.animations) : undefined;
    const urgent = inSlot ?? figure.gait ?? tagged(animations, bodies.actions);
    if (urgent) return urgent;
    if (bodies.reactions[index] === COWERING) return "cower";
    if (flags & BodyFlag.speaking) return "talk";
    return figure.circle === 0 ? (tagged(activities, bodies.activities) ?? "idle") : "listen";
  }
}
