import { Group, InstancedMesh, Matrix4, MeshBasicMaterial, OctahedronGeometry, RingGeometry, type BufferGeometry } from "three";
import { MOST_FIGURES } from "./crowd";
import type { Point } from "./map";
import { PAINT } from "./palette";

const LIFT_METRES = 0.05;
const placement = new Matrix4();

class Mark extends InstancedMesh {
  constructor(geometry: BufferGeometry, color: number, most = 1) {
    super(geometry, new MeshBasicMaterial({ color }), most);
    this.frustumCulled = false;
    this.count = 0;
  }

  showAt(points: readonly (Point | undefined)[]): void {
    this.count = 0;
    for (const at of points.slice(0, this.instanceMatrix.count)) {
      if (at) this.setMatrixAt(this.count++, placement.makeTranslation(at[0], at[1], at[2] + LIFT_METRES));
    }
    this.visible = this.instanceMatrix.needsUpdate = this.count > 0;
  }
}

/** Rings on the ground, and gems over the heads of those who know the news. */
export class Marks {
  readonly selected = new Mark(new RingGeometry(0.45, 0.58, 28), PAINT.gold);
  readonly nearest = new Mark(new RingGeometry(0.38, 0.42, 28), PAINT.linen);
  readonly goal = new Mark(new RingGeometry(0.12, 0.22, 16), PAINT.linen);
  readonly knowers = new Mark(new OctahedronGeometry(0.12).scale(1, 1, 1.6), PAINT.news, MOST_FIGURES);
  readonly group = new Group().add(this.selected, this.nearest, this.goal, this.knowers);
}
