import { MathUtils, type Vector2 } from "three";
import type { FollowCamera } from "./camera";
import type { Figure } from "./figure";

/** A fingertip must be able to hit someone far away. */
const LEAST_REACH_PIXELS = 12;
const REACH_SHARE_OF_HEIGHT = 0.22;

/** Who is under a pixel. Of two who overlap, it is the one whom it hits more squarely. */
export function figureUnder(pixel: Vector2, figures: Iterable<Figure>, camera: FollowCamera): Figure | undefined {
  let best: Figure | undefined;
  let bestMiss = 1;
  for (const figure of figures) {
    const head = camera.pixelOf(figure.above(0.9));
    if (!head) continue;
    const feet = camera.pixelOf(figure.above(0.1)) ?? head;
    const share = MathUtils.clamp(MathUtils.inverseLerp(head.y, feet.y, pixel.y), 0, 1);
    const reach = Math.max(LEAST_REACH_PIXELS, head.distanceTo(feet) * REACH_SHARE_OF_HEIGHT);
    const miss = head.lerp(feet, share).distanceTo(pixel) / reach;
    if (miss < bestMiss) [best, bestMiss] = [figure, miss];
  }
  return best;
}
