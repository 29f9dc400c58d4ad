import { Dice } from "./dice";
import type { Look } from "./looks";
import type { Point } from "./map";
import { easing, ORIGIN, TAU } from "./plane";
import { CARRYING, CLIPS, HOLDING_SPEAR, REST, type ClipName, type Pose } from "./poses";

const WALK_METRES_A_SECOND = 0.25;
const RUN_METRES_A_SECOND = 2.4;
const WALK_CYCLE_METRES = 1.45;
const RUN_CYCLE_METRES = 2.5;
const BLEND_A_SECOND = 14;
const HEIGHT_METRES = 1.8;
const ANGLES = Object.keys(REST) as (keyof Pose)[];

/** One person, as they are drawn. */
export class Figure {
  at: Point = ORIGIN;
  facing = 0;
  headTurn = 0;
  speed = 0;
  clip: ClipName = "idle";
  isCarrying = false;
  /** The number of their conversation, or 0, and its middle. */
  circle = 0;
  spot: Point = ORIGIN;
  readonly pose = { ...REST };
  private readonly offsetSeconds: number;
  private stride = 0;

  constructor(readonly key: string, public look: Look) {
    // Otherwise a crowd would breathe in step.
    this.offsetSeconds = new Dice(key).between(0, 100);
  }

  /** Undefined while they stand. */
  get gait(): ClipName | undefined {
    if (this.speed > RUN_METRES_A_SECOND) return "run";
    return this.speed > WALK_METRES_A_SECOND ? "walk" : undefined;
  }

  /** The point at a share of their height. */
  above(share: number): Point {
    return [this.at[0], this.at[1], this.at[2] + (HEIGHT_METRES - this.pose.drop) * this.look.scale * share];
  }

  animate(time: number, seconds: number): void {
    this.stride += (this.speed * seconds * TAU) / ((this.clip === "run" ? RUN_CYCLE_METRES : WALK_CYCLE_METRES) * this.look.scale);
    const target: Pose = { ...REST, ...CLIPS[this.clip](time + this.offsetSeconds, this.stride) };
    if (this.isCarrying) Object.assign(target, CARRYING);
    else if (this.look.hasSpear) Object.assign(target, HOLDING_SPEAR);
    const share = easing(BLEND_A_SECOND, seconds);
    for (const angle of ANGLES) this.pose[angle] += (target[angle] - this.pose[angle]) * share;
  }
}
