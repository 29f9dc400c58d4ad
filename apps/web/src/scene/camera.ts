import { Frustum, MathUtils, Matrix4, PerspectiveCamera, Plane, Raycaster, Sphere, Vector2, Vector3 } from "three";
import type { Point } from "./map";
import { between, easing, toward } from "./plane";
import { SIGHT_METRES } from "./sky";
import type { Terrain } from "./terrain";

const AIM_METRES = 2;
const BOOM_METRES = { least: 2.5, usual: 7, most: 40 };
const PITCH_RADIANS = { least: 0.05, usual: 0.25, most: 1.35 };
const PROBE_METRES = 0.4;
const RECOVERY_A_SECOND = 3;
/** Someone this far out of the picture may still throw a shadow into it. */
const SHADOW_REACH_METRES = 3;

/** A third-person camera on a boom, which shortens to keep out of houses. */
export class FollowCamera {
  readonly lens = new PerspectiveCamera(48, 1, 0.4, SIGHT_METRES);
  /** The way that it looks, as a facing. */
  yaw = Math.PI;
  private pitch = PITCH_RADIANS.usual;
  private wantedBoom = BOOM_METRES.usual;
  private boom = BOOM_METRES.usual;
  private readonly size = new Vector2(1, 1);
  private readonly frustum = new Frustum();
  private readonly probe = new Sphere(new Vector3(), SHADOW_REACH_METRES);

  constructor() {
    this.lens.up.set(0, 0, 1);
  }

  resize(width: number, height: number): void {
    this.size.set(width, height);
    this.lens.aspect = width / height;
    // An upright phone needs a wider lens to show a whole conversation.
    this.lens.fov = width < height ? 62 : 48;
    this.lens.updateProjectionMatrix();
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, PITCH_RADIANS.least, PITCH_RADIANS.most);
  }

  zoom(factor: number): void {
    this.wantedBoom = MathUtils.clamp(this.wantedBoom * factor, BOOM_METRES.least, BOOM_METRES.most);
  }

  follow([x, y, z]: Point, terrain: Terrain, seconds: number): void {
    const aim: Point = [x, y, z + AIM_METRES];
    const unit = toward([x, y, aim[2] + Math.sin(this.pitch)], this.yaw, -Math.cos(this.pitch));
    let clear = PROBE_METRES * 2;
    while (clear < this.wantedBoom && !terrain.isSolid(between(aim, unit, clear + PROBE_METRES * 2))) clear += PROBE_METRES / 2;
    this.boom = Math.min(clear, this.boom + (clear - this.boom) * easing(RECOVERY_A_SECOND, seconds));
    this.lens.position.set(...between(aim, unit, this.boom));
    this.lens.lookAt(...aim);
    this.lens.updateMatrixWorld();
    this.frustum.setFromProjectionMatrix(new Matrix4().multiplyMatrices(this.lens.projectionMatrix, this.lens.matrixWorldInverse));
  }

  sees(at: Point): boolean {
    this.probe.center.set(...at);
    return this.frustum.intersectsSphere(this.probe);
  }

  /** In CSS pixels from the canvas's top left. Undefined if it is out of the picture. */
  pixelOf(at: Point): Vector2 | undefined {
    const { x, y, z } = new Vector3(...at).project(this.lens);
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1 ? undefined : new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.size);
  }

  groundUnder(pixel: Vector2, level: number): Point | undefined {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * pixel.x) / this.size.x - 1, 1 - (2 * pixel.y) / this.size.y), this.lens);
    const hit = caster.ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -level), new Vector3());
    return hit && hit.distanceTo(this.lens.position) < SIGHT_METRES ? [hit.x, hit.y, level] : undefined;
  }
}
