import { Color, DoubleSide, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, type BufferGeometry } from "three";
import { fence, house, jetty, palisade, ship } from "./buildings";
import { Dice } from "./dice";
import { Ground } from "./ground";
import { shapesOf, type Outline, type Place, type Point, type Shape, type Thing, type TownMap } from "./map";
import { Mesher } from "./mesher";
import { PAINT } from "./palette";
import { bearing, between, boundsOf, contains, distance, edgesOf, GOLDEN_RADIANS, middleOf, ORIGIN, rectangle, TAU, toward } from "./plane";
import * as props from "./props";
import { Terrain } from "./terrain";

/** Scenery is merged in squares, so that those out of sight are skipped. */
const SQUARE_METRES = 48;
const WALL_METRES = 1.5;
const RAMPART_METRES = 4;
/** A few long walls are a town's rampart. Many short ones are a tile map's. */
const MOST_RAMPARTS = 12;
const LEAST_RAMPART_METRES = 150;
const SQUARE_METRES_A_TREE = 55;
const SQUARE_METRES_A_SHEAF = 9;
const MOST_PLANTS_AN_AREA = 500;
const FENCE_METRES = 3;
const MOST_FENCES_AN_EDGE = 250;
const STALL_METRES = 7;
const TUFTS_A_METRE = 4;
const TORCH_PLACES = ["well", "gate", "hall", "tavern", "green", "jetty", "meeting_place"];
const BARE_PLACES = ["ship", "jetty", "fishing_shore"];

export const SOLID = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
const LIT = new MeshBasicMaterial({ vertexColors: true, side: DoubleSide });

/** Everything in one zone that stands still, made from its map. */
export class Scenery {
  readonly group = new Group();
  readonly terrain: Terrain;
  /** Props that the town knows nothing of, and that its people should walk round. */
  readonly obstacles = new Map<string, Outline>();
  readonly torches: Point[] = [];
  private readonly doorsteps: Point[] = [];
  private readonly squares = new Map<string, Mesher>();
  private readonly lit = new Mesher();
  private readonly geometries: BufferGeometry[] = [];
  private readonly flames: Mesh;
  private readonly ground: Ground;
  private readonly level: number;

  constructor(private readonly map: TownMap, things: readonly Thing[]) {
    const heights = shapesOf(map, "floor").map((floor) => middleOf(floor.points)[2]);
    this.level = heights.reduce((lowest, height) => Math.min(lowest, height), heights[0] ?? 0);
    this.terrain = new Terrain(map);
    this.addWalls(shapesOf(map, "wall"));
    this.addBorder(shapesOf(map, "floor"));
    map.shapes.forEach((shape, index) => {
      this.addShape(shape, new Dice(String(index)));
    });
    for (const place of map.places) this.addPlace(place, new Dice(place.key));
    for (const thing of things) props.furniture(this.at(thing.at, thing.facing), thing.kind);
    for (const square of this.squares.values()) {
      const mesh = this.show(square, SOLID);
      mesh.castShadow = mesh.receiveShadow = true;
    }
    this.squares.clear();
    this.flames = this.show(this.lit, LIT);
    this.ground = new Ground(map, [...this.torches, ...this.doorsteps], this.level);
    this.group.add(this.ground.mesh);
  }

  update(seconds: number, night: number): void {
    this.ground.update(seconds, night);
    this.flames.visible = night > 0.3;
  }

  dispose(): void {
    this.group.removeFromParent();
    this.ground.dispose();
    for (const geometry of this.geometries) geometry.dispose();
  }

  private show(mesher: Mesher, material: MeshBasicMaterial | MeshLambertMaterial): Mesh {
    const mesh = new Mesh(mesher.finish(), material);
    this.geometries.push(mesh.geometry);
    this.group.add(mesh);
    return mesh;
  }

  /** The mesher of the square that holds a point, with its origin there. */
  private at(point: Point, radians = 0, scale = 1): Mesher {
    const key = [Math.floor(point[0] / SQUARE_METRES), Math.floor(point[1] / SQUARE_METRES)].join();
    const mesher = this.squares.get(key) ?? new Mesher();
    this.squares.set(key, mesher);
    return mesher.place(point, radians, scale);
  }

  private addWalls(walls: readonly Shape[]): void {
    const dice = new Dice("walls");
    for (const { points } of walls) {
      const edges = edgesOf(points);
      const metres = edges.reduce((sum, edge) => sum + distance(...edge), 0);
      if (walls.length <= MOST_RAMPARTS && metres >= LEAST_RAMPART_METRES && points.length > 8) {
        for (const [from, to] of edges) palisade(this.at(from), dice, from, to);
        this.terrain.add(points, RAMPART_METRES);
        continue;
      }
      const coping = points.map(([x, y, z]): Point => [x, y, z + WALL_METRES - 0.15]);
      this.at(middleOf(points)).place(ORIGIN).paint(PAINT.stone, 0.8).band(points, coping).paint(PAINT.daub, 0.75).prism(coping, 0.15);
    }
  }

  /** The ground is drawn out to the horizon, so something must show where a town of one floor ends. */
  private addBorder([floor, ...others]: readonly Shape[]): void {
    if (!floor || others.length > 0) return;
    const dice = new Dice("border");
    const middle = middleOf(floor.points);
    for (const edge of edgesOf(floor.points)) {
      const count = Math.min(MOST_FENCES_AN_EDGE, Math.ceil(distance(...edge) / FENCE_METRES));
      for (let index = 0; index < count; index++) {
        const from = between(...edge, index / count);
        if (!this.terrain.isOpen(toward(from, bearing(from, middle), 0.5))) continue;
        fence(this.at(from), from, between(...edge, (index + 1) / count));
        if (this.isGreen && dice.chance(0.6)) this.addTree(toward(from, bearing(middle, from), dice.between(12, 28)), dice);
      }
    }
  }

  /** Nothing grows on a deck of steel, or in sand. */
  private get isGreen(): boolean {
    const { r, g, b } = new Color(this.map.ground_colour);
    return g > r && g > b;
  }

  private addShape({ kind, area, look, points, colour }: Shape, dice: Dice): void {
    const middle = middleOf(points);
    if (kind === "floor" && middle[2] > this.level + 0.05) {
      this.at(middle).place(ORIGIN).paint(colour ?? this.map.ground_colour).slab(points);
    } else if (area === "planks" && points.length === 4) {
      jetty(this.at(middle), dice, points);
    } else if (look === "trees") {
      for (const at of this.scatter(points, SQUARE_METRES_A_TREE, dice)) this.addTree(at, dice);
    } else if (area === "field") {
      for (const at of this.scatter(points, SQUARE_METRES_A_SHEAF, dice)) props.tuft(this.at(at, at[0], 3), dice, colour === undefined ? PAINT.grass : PAINT.barley);
    }
  }

  private scatter(outline: Outline, squareMetresEach: number, dice: Dice): Point[] {
    const { west, south, east, north } = boundsOf(outline);
    const length = Math.min(MOST_PLANTS_AN_AREA, Math.ceil(((east - west) * (north - south)) / squareMetresEach));
    return Array.from({ length }, (): Point => [dice.between(west, east), dice.between(south, north), outline[0]?.[2] ?? 0])
      .filter((at) => contains(outline, at[0], at[1]) && this.terrain.isOpen(at));
  }

  private addTree(at: Point, dice: Dice): void {
    props.tree(this.at(at, dice.between(0, TAU), dice.between(1.3, 2.2)), dice);
  }

  private addPlace(place: Place, dice: Dice): void {
    const outline = place.building ?? (place.state === "rising" ? place.plot : undefined);
    if (outline && place.kind === "ship") ship(this.at(place.at), dice, outline);
    else if (outline) this.addHouse(place, outline, dice);
    else if (place.plot) this.addPlot(place.plot, dice);
    else this.furnish(place, dice);
    if (TORCH_PLACES.includes(place.kind)) this.addTorch(toward(place.at, TAU / 8, 1.7));
    if (this.isGreen && !BARE_PLACES.includes(place.kind)) this.addTufts(place, dice);
  }

  private addHouse(place: Place, outline: Outline, dice: Dice): void {
    const { height, doorstep } = house(this.at(place.at), this.lit, dice, place, outline);
    if (doorstep) this.terrain.add(outline, height);
    if (doorstep && place.state !== "abandoned") this.doorsteps.push(doorstep);
  }

  /** Until somebody builds on it, a plot has stakes at its corners, and may have a tree. */
  private addPlot(plot: Outline, dice: Dice): void {
    for (const corner of plot) this.at(corner).paint(PAINT.plank).pole(ORIGIN, [0, 0, 0.45], 0.07);
    if (this.isGreen && dice.chance(0.4)) this.addTree(middleOf(plot), dice);
  }

  private furnish(place: Place, dice: Dice): void {
    if (place.kind === "market") {
      this.addStalls(place, dice);
    } else if (place.kind === "well") {
      props.well(this.at(place.at));
      if (this.terrain.hasRoom(place.at, 2)) this.addObstacle(place.key, rectangle(place.at, 0, 1.3, 1.3));
    } else if (place.kind === "grove" || place.kind === "jail") {
      props.runeStone(this.at(place.at));
    } else if (!TORCH_PLACES.includes(place.kind) && !BARE_PLACES.includes(place.kind)) {
      props.banner(this.at(toward(place.at, TAU / 8, 1)), place.colour);
    }
  }

  private addStalls(place: Place, dice: Dice): void {
    const radius = place.radius + 1;
    const count = 2 * Math.max(1, Math.round((TAU * radius) / STALL_METRES / 2));
    for (let index = 0; index < count; index++) {
      const radians = ((index + 0.5) * TAU) / count;
      const at = toward(place.at, radians, radius);
      // A stall must never close a narrow way.
      if (!this.terrain.hasRoom(at, 2.4)) continue;
      props.stall(this.at(at, radians + TAU / 2), dice);
      this.addObstacle(`${place.key}-stall-${String(index)}`, rectangle(at, radians, 1, 2.4));
      if (index % 2 === 0) this.addTorch(toward(place.at, radians + 2.2 / radius, radius - 1.2));
    }
  }

  private addObstacle(key: string, outline: Outline): void {
    this.obstacles.set(key, outline);
    this.terrain.add(outline, 0);
  }

  private addTorch(at: Point): void {
    if (!this.terrain.isOpen(at)) return;
    props.torch(this.at(at));
    this.lit.place(at).paint(PAINT.flame, 1.6).turned([0, 0, props.TORCH_METRES], [[0, 0.09], [0.12, 0.15], [0.48, 0]], 5);
    this.torches.push(at);
  }

  private addTufts(place: Place, dice: Dice): void {
    for (let index = 0; index < TUFTS_A_METRE * Math.min(place.radius, 30); index++) {
      const at = toward(place.at, index * GOLDEN_RADIANS, place.radius * dice.between(0.9, 1.6) + dice.between(0, 4));
      if (this.terrain.isOpen(at)) props.tuft(this.at(at, index), dice, PAINT.grass);
      const pebble = toward(place.at, index, place.radius * Math.sqrt(dice.between(0, 1.5)));
      if (place.radius > 4 && this.terrain.isOpen(pebble)) this.at(pebble, index).paint(PAINT.stone, dice.between(0.8, 1.3)).turned(ORIGIN, [[0, dice.between(0.04, 0.11)], [0.05, 0.03]], 4);
    }
  }
}
