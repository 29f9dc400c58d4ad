import { BufferGeometry, Color, Float32BufferAttribute, Matrix4, ShapeUtils, Vector2, Vector3 } from "three";
import type { Outline, Point } from "./map";
import { edgesOf, rectangle, TAU } from "./plane";

/** One level of a turned shape: its height and its radius. */
export type Ring = readonly [z: number, radius: number];

const corner = new Vector3();

/** Gathers flat-shaded, coloured triangles into one geometry, so that many props cost one draw call. */
export class Mesher {
  private readonly frame = new Matrix4();
  private readonly colour = new Color();
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];

  /** Sets the origin, heading and scale of what is added next. */
  place(at: Point, radians = 0, scale = 1): this {
    this.frame.makeRotationZ(radians).scale(corner.setScalar(scale)).setPosition(...at);
    return this;
  }

  paint(colour: number, brightness = 1): this {
    this.colour.setHex(colour).multiplyScalar(brightness);
    return this;
  }

  /** A convex polygon. Materials draw both sides, so its winding does not matter. */
  face(...points: Point[]): this {
    const [first, ...rest] = points;
    for (const [from, to] of edgesOf(rest).slice(0, -1)) {
      for (const point of [first ?? from, from, to]) {
        corner.set(...point).applyMatrix4(this.frame);
        this.positions.push(corner.x, corner.y, corner.z);
        this.colours.push(this.colour.r, this.colour.g, this.colour.b);
      }
    }
    return this;
  }

  /** A polygon that may be concave. */
  slab(outline: Outline): this {
    const flat = outline.map(([x, y]) => new Vector2(x, y));
    for (const corners of ShapeUtils.triangulateShape(flat, [])) this.face(...corners.flatMap((index) => outline.slice(index, index + 1)));
    return this;
  }

  /** Joins two outlines that have as many corners as each other. */
  band(lower: Outline, upper: Outline): this {
    const tops = edgesOf(upper);
    edgesOf(lower).forEach(([from, to], index) => {
      const [topFrom, topTo] = tops[index] ?? [from, to];
      this.face(from, to, topTo, topFrom);
    });
    return this;
  }

  prism(outline: Outline, height: number): this {
    const top = outline.map(([x, y, z]): Point => [x, y, z + height]);
    return this.band(outline, top).slab(top);
  }

  /** `foot` is the middle of its underside. */
  box(foot: Point, [length, width, height]: Point): this {
    const top = rectangle([foot[0], foot[1], foot[2] + height], 0, length, width);
    return this.band(rectangle(foot, 0, length, width), top).face(...top);
  }

  /** A shape as from a lathe, from the bottom up. `depth` squashes it along x. */
  turned([x, y, z]: Point, rings: readonly Ring[], sides = 6, depth = 1): this {
    let last: Point[] = [];
    for (const [height, radius] of rings) {
      const ring = Array.from({ length: sides }, (_, side): Point => {
        const radians = ((side + 0.5) * TAU) / sides;
        return [x + Math.cos(radians) * radius * depth, y + Math.sin(radians) * radius, z + height];
      });
      this.band(last, ring);
      last = ring;
    }
    return rings[rings.length - 1]?.[1] === 0 ? this : this.face(...last);
  }

  ball(middle: Point, radius: number, sides = 5): this {
    return this.turned(middle, [[-radius * 0.85, radius * 0.45], [-radius * 0.2, radius], [radius * 0.55, radius * 0.8], [radius, 0]], sides);
  }

  pole(from: Point, to: Point, thickness: number): this {
    const along = new Vector3(...to).sub(corner.set(...from)).normalize();
    const across = (Math.abs(along.z) > 0.9 ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1)).cross(along).setLength(thickness * 0.7);
    const offsets = [0, 1, 2, 3].map((side) => across.clone().applyAxisAngle(along, ((side + 0.5) * TAU) / 4));
    const end = ([x, y, z]: Point): Point[] => offsets.map((offset) => [x + offset.x, y + offset.y, z + offset.z]);
    return this.band(end(from), end(to)).face(...end(to));
  }

  finish(): BufferGeometry {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(this.positions, 3));
    geometry.setAttribute("color", new Float32BufferAttribute(this.colours, 3));
    geometry.computeVertexNormals();
    return geometry;
  }
}
