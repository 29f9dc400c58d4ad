import { BackSide, Color, DirectionalLight, Fog, HemisphereLight, MathUtils, Mesh, PointLight, ShaderMaterial, SphereGeometry, Vector3, type Scene } from "three";
import type { Point } from "./map";
import { PAINT } from "./palette";
import { distance, TAU } from "./plane";
import { TORCH_METRES } from "./props";

export const SIGHT_METRES = 190;
const SHADOW_METRES = 32;
const SHADOW_PIXELS = 2048;
const SUN_METRES = 90;
const TORCH_REACH_METRES = 14;
const TORCH_CANDELAS = 14;
const SUN_INTENSITY = 2.3;
const MOON_INTENSITY = 1;
const AMBIENT_INTENSITY = 2.1;

const NIGHT = { zenith: 0x070d24, horizon: 0x1f2c52, sun: 0x7088c8, above: 0x5568a8, below: 0x4a4460 };
const TWILIGHT = { zenith: 0x4a62a0, horizon: 0xf3b183, sun: 0xffb070, above: 0xb8a8c0, below: 0xb08c74 };
const DAY = { zenith: 0x4a8bd4, horizon: 0xcde2ee, sun: 0xfff0d4, above: 0xcfdcf2, below: 0xdcc8a4 };

const DOME_VERTEX = `
  varying vec3 way;
  void main() {
    way = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;
const DOME_FRAGMENT = `
  uniform vec3 zenith, horizon, sun;
  uniform float night;
  varying vec3 way;
  float hash(vec2 at) { return fract(sin(dot(at, vec2(127.1, 311.7))) * 43758.5453); }
  float noise(vec2 at) {
    vec2 cell = floor(at), part = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), part.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), part.x), part.y);
  }
  void main() {
    vec3 ray = normalize(way);
    float up = max(ray.z, 0.0);
    vec3 colour = mix(horizon, zenith, smoothstep(0.0, 0.3, up));
    vec2 overhead = ray.xy / (up + 0.12);
    float cloud = smoothstep(0.56, 0.8, noise(overhead * 1.1) * 0.7 + noise(overhead * 3.7) * 0.3) * smoothstep(0.01, 0.1, up);
    colour += night * step(0.997, hash(floor(vec2(atan(ray.y, ray.x), up) * 420.0))) * smoothstep(0.02, 0.2, up);
    gl_FragColor = vec4(mix(colour, mix(sun, horizon, 0.4 + night * 0.55) * 1.1, cloud * 0.8), 1.0);
    #include <colorspace_fragment>
  }`;

const other = new Color();

/** The sky and all light, by the hour. */
export class Sky {
  /** From 0 by day to 1 at night. */
  night = 0;
  private readonly sun = new DirectionalLight(DAY.sun);
  private readonly ambient = new HemisphereLight(DAY.above, DAY.below, AMBIENT_INTENSITY);
  /** Lights are dear, so only the nearest torch has one. The others' glow is painted on the ground. */
  private readonly torch = new PointLight(PAINT.flame, 0, TORCH_REACH_METRES, 1.3);
  private readonly fog = new Fog(DAY.horizon, SIGHT_METRES * 0.3, SIGHT_METRES);
  private readonly uniforms = { zenith: { value: new Color() }, horizon: { value: this.fog.color }, sun: { value: this.sun.color }, night: { value: 0 } };

  constructor(scene: Scene) {
    const paint = new ShaderMaterial({ uniforms: this.uniforms, vertexShader: DOME_VERTEX, fragmentShader: DOME_FRAGMENT, side: BackSide, depthWrite: false });
    const dome = new Mesh(new SphereGeometry(10, 16, 12), paint);
    dome.frustumCulled = false;
    dome.renderOrder = 2;
    this.ambient.position.set(0, 0, 1);
    const { shadow } = this.sun;
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    shadow.bias = -0.0006;
    shadow.normalBias = 0.05;
    Object.assign(shadow.camera, { left: -SHADOW_METRES, right: SHADOW_METRES, top: SHADOW_METRES, bottom: -SHADOW_METRES, far: SUN_METRES * 1.7 });
    shadow.camera.up.set(0, 0, 1);
    scene.fog = this.fog;
    scene.add(dome, this.sun, this.sun.target, this.ambient, this.torch);
  }

  setShadows(areCast: boolean): void {
    this.sun.castShadow = areCast;
  }

  /** Shadows are cast round `focus`. */
  update(hour: number, focus: Point): void {
    const turn = ((hour - 6) / 24) * TAU;
    // A northern summer: the sun is up from about 04:30 to 19:30.
    const height = Math.sin(turn) * 0.62 + 0.24;
    this.night = this.uniforms.night.value = 1 - MathUtils.smoothstep(height, -0.18, 0.04);
    const day = MathUtils.smoothstep(height, 0.02, 0.28);
    const blend = (colour: Color, part: keyof typeof DAY): void => {
      colour.setHex(TWILIGHT[part]).lerp(other.setHex(DAY[part]), day).lerp(other.setHex(NIGHT[part]), this.night);
    };
    blend(this.uniforms.zenith.value, "zenith");
    blend(this.fog.color, "horizon");
    blend(this.sun.color, "sun");
    blend(this.ambient.color, "above");
    blend(this.ambient.groundColor, "below");
    this.sun.intensity = MathUtils.lerp(SUN_INTENSITY, MOON_INTENSITY, this.night);
    // At night the same light is the moon, so it never sinks. It moves in steps, or shadows' edges would crawl.
    const stepped = Math.round(turn * 200) / 200;
    const way = new Vector3(Math.cos(stepped), -Math.sin(stepped) - 0.35, 0.55 + Math.abs(Math.sin(stepped)) * 0.75);
    this.sun.target.position.set(...focus).divideScalar(4).round().multiplyScalar(4);
    this.sun.position.copy(this.sun.target.position).add(way.setLength(SUN_METRES));
  }

  lightNearest(torches: readonly Point[], player: Point): void {
    const [first = Infinity, second = Infinity] = torches.map((torch) => distance(torch, player)).sort((one, next) => one - next);
    const nearest = torches.find((torch) => distance(torch, player) === first);
    // It fades out half way between two torches, so that the change from one to the other is not seen.
    this.torch.intensity = nearest ? this.night * TORCH_CANDELAS * Math.min(1, (second - first) / 2) : 0;
    if (nearest) this.torch.position.set(nearest[0], nearest[1], nearest[2] + TORCH_METRES + 0.6);
  }
}
