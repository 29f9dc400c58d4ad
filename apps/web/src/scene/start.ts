// Where a new player first stands.
import { oneZone, shapesOf, type Place, type Point, type TownMap } from "./map";
import { bearing, distance, middleOf, ORIGIN, toward } from "./plane";
import { Terrain } from "./terrain";

/** The kinds of place where most people gather, the busiest last. */
const BUSY_KINDS = ["well", "meeting_place", "green", "market"];
const ELBOW_ROOM_METRES = [1.2, 0.35];

export interface Standpoint {
  at: Point;
  zone: number;
  facing: number;
}

function bustle(place: Place): number {
  return place.indoors ? -2 : BUSY_KINDS.indexOf(place.kind);
}

export function chooseStart(map: TownMap): Standpoint {
  const [busiest] = map.places.filter((place) => place.removed !== true).sort((one, next) => bustle(next) - bustle(one));
  const zone = busiest?.zone ?? shapesOf(map, "floor")[0]?.zone ?? 0;
  const local = oneZone(map, zone);
  const terrain = new Terrain(local);
  const middles = shapesOf(local, "floor").map((floor) => middleOf(floor.points));
  // East of the place's middle, so that most of it is in view with the morning sun behind the camera.
  const wishes = busiest ? [toward(busiest.at, 0, busiest.radius * 0.5), ...middles] : middles;
  for (const wish of wishes) {
    for (const metres of ELBOW_ROOM_METRES) {
      const at = terrain.roomNear(wish, metres);
      if (at) return { at, zone, facing: busiest && distance(at, busiest.at) > 1 ? bearing(at, busiest.at) : Math.PI };
    }
  }
  return { at: busiest?.at ?? middles[0] ?? ORIGIN, zone, facing: Math.PI };
}
