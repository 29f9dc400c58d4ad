// Animation, as the angles of joints over time. Angles are in radians, and positive is forward.

export const REST = {
  leftArm: 0, rightArm: 0, leftElbow: 0.15, rightElbow: 0.15, armsOut: 0.12,
  leftLeg: 0, rightLeg: 0, leftKnee: 0, rightKnee: 0,
  lean: 0, twist: 0, nod: 0, recline: 0,
  /** How far the hips sink, in metres. */
  drop: 0,
};

export type Pose = typeof REST;
/** `time` is in seconds. `stride` is the phase of the legs, which follows the distance walked. */
type Clip = (time: number, stride: number) => Partial<Pose>;

const { sin, cos, max, abs } = Math;

function gait(stride: number, reach: number): Partial<Pose> {
  const swing = sin(stride) * reach;
  return {
    leftLeg: swing, rightLeg: -swing, leftArm: -swing * 0.9, rightArm: swing * 0.9, twist: swing * 0.15, drop: abs(swing) * 0.08,
    leftKnee: max(0, cos(stride)) * reach * 1.7, rightKnee: max(0, -cos(stride)) * reach * 1.7,
  };
}

export const CLIPS = {
  idle: (time) => ({ lean: sin(time * 1.4) * 0.015, twist: sin(time * 0.4) * 0.08, leftArm: sin(time) * 0.04 }),
  walk: (_, stride) => ({ ...gait(stride, 0.55), leftElbow: 0.35, rightElbow: 0.35, lean: 0.04 }),
  run: (_, stride) => ({ ...gait(stride, 0.9), leftElbow: 1.4, rightElbow: 1.4, lean: 0.2 }),
  talk: (time) => ({
    rightArm: 0.45 + sin(time * 3.1) * 0.25, rightElbow: 1.3 + sin(time * 4.7) * 0.35, armsOut: 0.25,
    leftArm: max(0, sin(time * 1.3)) * 0.5, leftElbow: 0.5 + max(0, sin(time * 1.3)), nod: sin(time * 5) * 0.06,
  }),
  listen: (time) => ({ leftArm: -0.35, rightArm: -0.35, leftElbow: 1.1, rightElbow: 1.1, armsOut: 0.35, nod: max(0, sin(time * 2.2)) ** 4 * 0.16 }),
  rant: (time) => ({ rightArm: 2.2 + sin(time * 9) * 0.3, rightElbow: 0.7, leftElbow: 0.9, lean: 0.1 }),
  work: (time) => ({ lean: 0.25 - sin(time * 4) * 0.1, rightArm: 0.9 + sin(time * 4) * 0.55, rightElbow: 0.7, leftArm: 0.6, leftElbow: 0.7, nod: 0.25 }),
  reach: () => ({ rightArm: 1.15, rightElbow: 0.25, lean: 0.12 }),
  strike: (time) => ({ rightArm: 1.3 + sin(time * 9) * 0.6, rightElbow: 0.9 + sin(time * 9) * 0.8, leftArm: 0.7, leftElbow: 1.7, lean: 0.18 }),
  embrace: () => ({ leftArm: 1.2, rightArm: 1.2, leftElbow: 0.6, rightElbow: 0.6, armsOut: 0.3 }),
  drink: (time) => ({ rightArm: 0.6 + max(0, sin(time)) * 0.5, rightElbow: 1.4 + max(0, sin(time)) * 0.7, nod: -max(0, sin(time)) * 0.25 }),
  cheer: (time) => ({ leftArm: 2.3 + sin(time * 5) * 0.4, rightArm: 2.3 - sin(time * 5) * 0.4, armsOut: -0.3, drop: -abs(sin(time * 5)) * 0.08 }),
  cower: () => ({ lean: 0.6, leftArm: 1.7, rightArm: 1.7, leftElbow: 1.9, rightElbow: 1.9, leftLeg: 0.9, rightLeg: 0.9, leftKnee: 1.6, rightKnee: 1.6, drop: 0.26 }),
  kneel: () => ({ leftKnee: 1.55, rightKnee: 1.55, drop: 0.38, leftArm: 0.5, rightArm: 0.5, leftElbow: 1.4, rightElbow: 1.4, nod: 0.3 }),
  sit: () => ({ leftLeg: 1.5, rightLeg: 1.5, leftKnee: 1.5, rightKnee: 1.5, drop: 0.36, leftArm: 0.35, rightArm: 0.35, leftElbow: 0.8, rightElbow: 0.8 }),
  lie: () => ({ recline: Math.PI / 2, drop: 0.66 }),
} satisfies Record<string, Clip>;

export type ClipName = keyof typeof CLIPS;

export const CARRYING: Partial<Pose> = { leftArm: 0.45, rightArm: 0.45, leftElbow: 1.2, rightElbow: 1.2, armsOut: 0 };
export const HOLDING_SPEAR: Partial<Pose> = { rightArm: 0.1, rightElbow: 1.4 };

/** The tags of thorp's animations and activities that have a clip. */
const TAGS_OF_CLIPS: [ClipName, string[]][] = [
  ["sit", ["sit"]],
  ["lie", ["lie", "sleep"]],
  ["kneel", ["kneel", "plead", "yield", "make_offering"]],
  ["talk", ["talk"]],
  ["rant", ["rant", "accuse"]],
  ["strike", ["strike"]],
  ["cower", ["struck"]],
  ["embrace", ["embrace", "comfort"]],
  ["drink", ["drink", "toast", "eat", "snack", "feast"]],
  ["cheer", ["play", "dance", "exercise"]],
  ["reach", ["give", "take", "pilfer", "arrest", "fetch", "stow"]],
  ["work", ["work", "forge", "weave", "carve", "haul", "fish", "farm", "thresh", "fetch_water", "keep_house", "bake", "knead", "grind", "tend", "douse", "weld"]],
];

export const CLIP_OF_TAG = new Map(TAGS_OF_CLIPS.flatMap(([clip, tags]) => tags.map((tag) => [tag, clip] as const)));
