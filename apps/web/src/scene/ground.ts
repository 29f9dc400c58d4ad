// The land and the water: one square, painted with the town's map.
import { CanvasTexture, DataTexture, LinearFilter, LinearMipmapLinearFilter, Mesh, MeshLambertMaterial, PlaneGeometry, RepeatWrapping, SRGBColorSpace, Vector4 } from "three";
import { Dice } from "./dice";
import { shapesOf, type Outline, type Point, type TownMap } from "./map";
import { PAINT } from "./palette";
import { boundsOf, type Bounds } from "./plane";

const MOST_PIXELS = 2048;
const MOST_PIXELS_A_METRE = 12;
const MARGIN_METRES = 400;
const NOISE_PIXELS = 64;
const GLOW_METRES = 5.5;
const GRASSY_PLACES = ["farm", "grove", "green", "ship"];
/** The built-in rules' colours suit a flat map, and look pale in sunlight. */
const RICHER: Record<number, number> = { 0x8d9c6a: PAINT.grass, 0xbfae8a: PAINT.earth, 0xb5a85c: PAINT.barley };

// The mask's red is stripes, its green is firelight and its blue is water.
const DECLARATIONS = `
  uniform sampler2D land, mask, grain;
  uniform vec4 bounds;
  uniform float seconds, night;
  varying vec2 at;`;
const SURFACE = `
  float broad = texture2D(grain, at * 0.0023).r;
  float medium = texture2D(grain, at * 0.013).g;
  float fine = texture2D(grain, at * 0.07).b;
  vec2 exact = (at - bounds.xy) / bounds.zw;
  vec3 kind = texture2D(mask, exact).rgb;
  vec3 soil = texture2D(land, exact + vec2(medium - 0.5, fine - 0.5) * 0.7 / bounds.zw).rgb;
  soil *= mix(vec3(0.86, 0.92, 0.9), vec3(1.14, 1.06, 0.95), broad) * (0.86 + 0.17 * medium + 0.11 * fine);
  soil *= 1.0 - kind.r * (0.14 + 0.14 * sin(at.x * 5.0 + at.y * 2.0));
  soil = mix(soil, vec3(0.6, 0.5, 0.32), smoothstep(0.02, 0.2, kind.b));
  if (kind.b > 0.4) {
    float wave = texture2D(grain, at * vec2(0.02, 0.007) + seconds * 0.004).r * texture2D(grain, at * 0.013 - seconds * 0.005).g;
    vec3 lake = mix(vec3(0.09, 0.36, 0.42), vec3(0.03, 0.19, 0.36), smoothstep(0.6, 1.0, kind.b)) * (0.9 + wave * 0.6);
    float foam = max(smoothstep(0.55, 0.62, wave) * 0.2, smoothstep(0.6, 0.5, kind.b + 0.03 * sin(seconds + medium * 6.0)));
    soil = mix(soil, mix(lake, vec3(0.75, 0.85, 0.87), foam), smoothstep(0.42, 0.48, kind.b));
  }
  diffuseColor.rgb = soil;
  totalEmissiveRadiance = (soil + 0.08) * vec3(1.0, 0.5, 0.16) * kind.g * kind.g * night;`;

/** A canvas that is drawn on in the town's metres. */
class Sheet {
  private readonly canvas = document.createElement("canvas");
  private readonly pen: CanvasRenderingContext2D;

  constructor({ west, south, east, north }: Bounds, colour: string) {
    const scale = Math.min(MOST_PIXELS_A_METRE, MOST_PIXELS / Math.max(east - west, north - south));
    this.canvas.width = Math.max(1, (east - west) * scale);
    this.canvas.height = Math.max(1, (north - south) * scale);
    // A canvas in main memory is quicker for many small shapes that are uploaded once.
    const pen = this.canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("The browser has no 2D canvas to paint the ground on.");
    this.pen = pen;
    pen.fillStyle = colour;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.setTransform(scale, 0, 0, -scale, -west * scale, north * scale);
    pen.lineJoin = "round";
  }

  /** From now on, what is drawn adds to what is there. */
  addLight(): void {
    this.pen.globalCompositeOperation = "lighter";
  }

  fill(outline: Outline, colour: string): void {
    this.trace(outline);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  stroke(outline: Outline, colour: string, metres: number): void {
    this.trace(outline);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = metres;
    this.pen.stroke();
  }

  blot([x, y]: Point, radius: number, colour: string, core: number): void {
    const fade = this.pen.createRadialGradient(x, y, radius * core, x, y, radius);
    fade.addColorStop(0, `${colour}d8`);
    fade.addColorStop(1, `${colour}00`);
    this.pen.fillStyle = fade;
    this.pen.fillRect(x - radius, y - radius, radius * 2, radius * 2);
  }

  texture(): CanvasTexture {
    const texture = new CanvasTexture(this.canvas);
    texture.generateMipmaps = false;
    texture.minFilter = LinearFilter;
    return texture;
  }

  private trace(outline: Outline): void {
    this.pen.beginPath();
    for (const [x, y] of outline) this.pen.lineTo(x, y);
    this.pen.closePath();
  }
}

function css(colour: number): string {
  return `#${(RICHER[colour] ?? colour).toString(16).padStart(6, "0")}`;
}

function paintLand(map: TownMap, bounds: Bounds): CanvasTexture {
  const sheet = new Sheet(bounds, css(map.ground_colour));
  const floors = shapesOf(map, "floor");
  // Where a level has many floors, the gaps between them are what stops the player, so they must show.
  if (floors.length > 1) sheet.blot([bounds.west, bounds.south, 0], 1e5, "#22301f", 0.5);
  for (const { points, colour } of floors) {
    sheet.fill(points, css(colour ?? map.ground_colour));
    sheet.stroke(points, css(colour ?? map.ground_colour), 0.1);
  }
  const trodden = css(map.shapes.find((shape) => shape.area === "road")?.colour ?? PAINT.earth);
  for (const { at, radius, kind, state } of map.places) {
    if (state !== "empty" && !GRASSY_PLACES.includes(kind)) sheet.blot(at, radius + 1.5, trodden, 0.5);
  }
  for (const { points, colour } of shapesOf(map, "area")) sheet.fill(points, css(colour ?? map.ground_colour));
  for (const { building } of map.places) if (building) sheet.stroke(building, "#30281838", 1.2);
  // Otherwise a road that meets the edge would be smeared out to the horizon.
  if (floors.length === 1) sheet.stroke(floors[0]?.points ?? [], css(map.ground_colour), 0.6);
  const texture = sheet.texture();
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

function paintMask(map: TownMap, bounds: Bounds, fires: readonly Point[]): CanvasTexture {
  const sheet = new Sheet(bounds, "#000");
  const waters = shapesOf(map, "water");
  for (const { points, look } of map.shapes) if (look === "stripes") sheet.fill(points, "#f00");
  for (const { points } of waters) sheet.stroke(points, "#000030", 1.5);
  for (const { points } of waters) sheet.fill(points, "#00f");
  for (const { points, area } of map.shapes) if (area === "planks") sheet.fill(points, "#000");
  sheet.addLight();
  for (const fire of fires) sheet.blot(fire, GLOW_METRES, "#00ff00", 0.05);
  return sheet.texture();
}

function makeGrain(): DataTexture {
  const dice = new Dice("grain");
  const texture = new DataTexture(Uint8Array.from({ length: NOISE_PIXELS ** 2 * 4 }, () => dice.between(0, 256)), NOISE_PIXELS, NOISE_PIXELS);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

export class Ground {
  readonly mesh: Mesh<PlaneGeometry, MeshLambertMaterial>;
  private readonly uniforms;

  constructor(map: TownMap, fires: readonly Point[], level: number) {
    const floors = shapesOf(map, "floor");
    const tight = boundsOf(floors.flatMap((floor) => floor.points));
    // The picture's edge repeats out to the horizon. One floor's lake should; the colours of many floors should not.
    const border = floors.length === 1 ? -0.01 : 2;
    const bounds = { west: tight.west - border, south: tight.south - border, east: tight.east + border, north: tight.north + border };
    const [width, depth] = [bounds.east - bounds.west, bounds.north - bounds.south];
    this.uniforms = {
      land: { value: paintLand(map, bounds) },
      mask: { value: paintMask(map, bounds, fires) },
      grain: { value: makeGrain() },
      bounds: { value: new Vector4(bounds.west, bounds.south, width, depth) },
      seconds: { value: 0 },
      night: { value: 0 },
    };
    const square = new PlaneGeometry(width + MARGIN_METRES * 2, depth + MARGIN_METRES * 2, 32, 32);
    this.mesh = new Mesh(square.translate(bounds.west + width / 2, bounds.south + depth / 2, level), this.makeMaterial());
    this.mesh.receiveShadow = true;
    // Drawn after what stands on it, so that its hidden pixels are never shaded.
    this.mesh.renderOrder = 1;
  }

  update(seconds: number, night: number): void {
    this.uniforms.seconds.value = seconds;
    this.uniforms.night.value = night;
  }

  dispose(): void {
    const { land, mask, grain } = this.uniforms;
    for (const held of [land.value, mask.value, grain.value, this.mesh.geometry, this.mesh.material]) held.dispose();
  }

  private makeMaterial(): MeshLambertMaterial {
    const material = new MeshLambertMaterial();
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec2 at;\n${shader.vertexShader.replace("#include <begin_vertex>", "$&\nat = position.xy;")}`;
      shader.fragmentShader = `${DECLARATIONS}\n${shader.fragmentShader.replace("#include <map_fragment>", SURFACE)}`;
    };
    return material;
  }
}
