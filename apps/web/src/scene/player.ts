import { Figure } from "./figure";
import { lookOf } from "./looks";
import type { Point } from "./map";
import { bearing, between, distance, easing, toward, turnBetween } from "./plane";
import type { Terrain } from "./terrain";

const WALK_METRES_A_SECOND = 2.2;
const RUN_METRES_A_SECOND = 4.8;
const RUN_BEYOND_METRES = 7;
const RADIUS_METRES = 0.3;
const TURN_A_SECOND = 12;
/** Tried in turn when the way is shut, so that the player slides along a wall. */
const SWERVE_RADIANS = [0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2];
/** thorp's body trails the player's by a tick or two. Any further, and it has met something. */
const MOST_LEAD_METRES = 5;
const SETTLE_SECONDS = 1;

/** Moves the player at once, without waiting for the worker. */
export class Player {
  readonly figure: Figure;
  /** What to turn to while standing. */
  interest: Point | undefined;
  /** The key of whoever they last walked up to, until they walk on. */
  companion: string | undefined;
  private route: Point[] = [];
  private onArrival: (() => void) | undefined;
  private stoodSeconds = 0;

  constructor(key: string, at: Point, facing: number) {
    this.figure = new Figure(key, lookOf(key, {}, true));
    this.figure.at = at;
    this.figure.facing = facing;
  }

  get goal(): Point | undefined {
    return this.route[this.route.length - 1];
  }

  /** Gives whether they got to its end, rather than being sent elsewhere. */
  follow(route: Point[]): Promise<boolean> {
    this.stop();
    this.route = route;
    return new Promise((resolve) => {
      this.onArrival = () => {
        resolve(this.route.length === 0);
      };
    });
  }

  stop(): void {
    this.onArrival?.();
    this.onArrival = undefined;
    this.route = [];
  }

  move(heading: number | undefined, isRunning: boolean, terrain: Terrain, seconds: number): void {
    const { figure, goal } = this;
    const from = figure.at;
    const isFar = goal !== undefined && distance(from, goal) > RUN_BEYOND_METRES;
    const metres = (isRunning || isFar ? RUN_METRES_A_SECOND : WALK_METRES_A_SECOND) * seconds;
    if (heading === undefined) this.advance(metres);
    else this.step(heading, metres, terrain);
    figure.speed = distance(from, figure.at) / seconds;
    figure.clip = figure.gait ?? "idle";
    this.stoodSeconds = figure.gait ? 0 : this.stoodSeconds + seconds;
    if (figure.gait) this.interest = this.companion = undefined;
    const aim = figure.gait ? bearing(from, figure.at) : (heading ?? (this.interest && bearing(from, this.interest)));
    if (aim !== undefined) figure.facing += turnBetween(figure.facing, aim) * easing(TURN_A_SECOND, seconds);
  }

  /** Gives way to thorp, which also knows of doors, slopes and narrow gaps. */
  agreeWith(body: Point, seconds: number): void {
    const { figure } = this;
    const gap = distance(figure.at, body);
    if (gap > MOST_LEAD_METRES && !this.goal) figure.at = body;
    else if (this.stoodSeconds > SETTLE_SECONDS && gap > RADIUS_METRES) figure.at = between(figure.at, body, easing(4, seconds));
    else figure.at = [figure.at[0], figure.at[1], body[2]];
  }

  private step(heading: number, metres: number, terrain: Terrain): void {
    this.stop();
    const { at } = this.figure;
    // Someone who is already inside a wall, as when a house is built round them, may walk out.
    const isTrapped = !terrain.isOpen(at);
    const swerve = SWERVE_RADIANS.find((radians) => isTrapped || [metres, metres + RADIUS_METRES].every((ahead) => terrain.isOpen(toward(at, heading + radians, ahead))));
    if (swerve !== undefined) this.figure.at = toward(at, heading + swerve, metres * Math.cos(swerve));
  }

  private advance(metres: number): void {
    const next = this.route[0];
    if (!next) {
      this.stop();
      return;
    }
    const gap = distance(this.figure.at, next);
    // A frame ends at each corner: thorp moves the body in straight lines, which must not cut through the wall.
    this.figure.at = gap > metres ? between(this.figure.at, next, metres / gap) : next;
    if (gap <= metres) this.route.shift();
    if (gap < metres / 10) this.advance(metres);
  }
}
