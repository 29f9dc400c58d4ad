// The parts of thorp's map that the scene draws. The scene keeps thorp's axes: x east, y north, z up.

export type Point = readonly [x: number, y: number, z: number];
export type Outline = readonly Point[];

export interface Shape {
  kind: string;
  zone: number;
  points: Outline;
  area?: string;
  colour?: number;
  look?: string;
}

export interface Place {
  key: string;
  kind: string;
  colour: number;
  zone: number;
  at: Point;
  radius: number;
  indoors: boolean;
  removed?: boolean;
  state?: string;
  building?: Outline;
  plot?: Outline;
}

export interface Thing {
  kind: string;
  at: Point;
  facing: number;
}

export interface TownMap {
  ground_colour: number;
  shapes: Shape[];
  places: Place[];
}

/** Zones overlap in space, so only one can be drawn at a time. */
export function oneZone(map: TownMap, zone: number): TownMap {
  return {
    ground_colour: map.ground_colour,
    shapes: map.shapes.filter((shape) => shape.zone === zone && shape.points.length >= 3),
    places: map.places.filter((place) => place.zone === zone && place.removed !== true),
  };
}

export function shapesOf(map: TownMap, kind: string): Shape[] {
  return map.shapes.filter((shape) => shape.kind === kind);
}
