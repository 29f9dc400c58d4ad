import { Color, DynamicDrawUsage, Euler, Group, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Figure } from "./figure";
import { Mesher } from "./mesher";
import { HIP_METRES, NECK_METRES, PARTS, SHOULDER_METRES, THIGH_METRES, UPPER_ARM_METRES, type Joint, type PartName } from "./parts";
import { SOLID } from "./scenery";

export const MOST_FIGURES = 400;
const WHITE = new Color();

const pair = (): [Matrix4, Matrix4] => [new Matrix4(), new Matrix4()];
const [root, hips, chest, head, step] = [new Matrix4(), new Matrix4(), new Matrix4(), new Matrix4(), new Matrix4()];
const [shoulder, elbow, hip, knee] = [pair(), pair(), pair(), pair()];
/** Where each joint of the figure in hand is; the left before the right. */
const JOINTS: Record<Joint, Matrix4[]> = { hips: [hips], chest: [chest], head: [head], shoulder, elbow, hip, knee, grip: [elbow[1]] };
const angles = new Euler(0, 0, 0, "ZYX");
const size = new Vector3();

function hang(joint: Matrix4, parent: Matrix4, y: number, z: number, pitch: number, yaw = 0, roll = 0): void {
  joint.multiplyMatrices(parent, step.makeRotationFromEuler(angles.set(roll, pitch, yaw)).setPosition(0, y, z));
}

function placeJoints({ at, facing, headTurn, look, pose }: Figure): void {
  root.makeRotationZ(facing).scale(size.setScalar(look.scale)).setPosition(...at);
  hang(hips, root, 0, HIP_METRES - pose.drop, -pose.recline);
  hang(chest, hips, 0, 0, pose.lean + look.stoopRadians, pose.twist);
  hang(head, chest, 0, NECK_METRES, pose.nod - look.stoopRadians, headTurn);
  head.scale(size.setScalar(look.headScale));
  hang(shoulder[0], chest, 0.225, SHOULDER_METRES, -pose.leftArm, 0, pose.armsOut);
  hang(shoulder[1], chest, -0.225, SHOULDER_METRES, -pose.rightArm, 0, -pose.armsOut);
  hang(elbow[0], shoulder[0], 0, -UPPER_ARM_METRES, -pose.leftElbow, 0, -pose.armsOut);
  hang(elbow[1], shoulder[1], 0, -UPPER_ARM_METRES, -pose.rightElbow, 0, pose.armsOut);
  hang(hip[0], hips, 0.09, 0, -pose.leftLeg);
  hang(hip[1], hips, -0.09, 0, -pose.rightLeg);
  hang(knee[0], hip[0], 0, -THIGH_METRES, pose.leftKnee);
  hang(knee[1], hip[1], 0, -THIGH_METRES, pose.rightKnee);
}

function makeMesh(name: PartName): InstancedMesh {
  const mesher = new Mesher();
  PARTS[name].make(mesher);
  const mesh = new InstancedMesh(mesher.finish(), SOLID, MOST_FIGURES * JOINTS[PARTS[name].joint].length);
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  mesh.setColorAt(0, WHITE);
  mesh.castShadow = true;
  mesh.frustumCulled = false;
  return mesh;
}

/** Draws everyone, with one draw call for each kind of part however many people there are. */
export class Crowd {
  readonly group = new Group();
  private readonly meshes = new Map((Object.keys(PARTS) as PartName[]).map((name) => [name, makeMesh(name)]));

  constructor() {
    this.group.add(...this.meshes.values());
  }

  draw(figures: readonly Figure[]): void {
    for (const mesh of this.meshes.values()) mesh.count = 0;
    for (const figure of figures.slice(0, MOST_FIGURES)) {
      placeJoints(figure);
      for (const [part, colour] of figure.look.worn) this.add(part, colour);
      if (figure.isCarrying) this.add("sack", WHITE);
      else if (figure.clip === "work" && figure.look.tool) this.add(figure.look.tool, WHITE);
    }
    for (const mesh of this.meshes.values()) {
      mesh.visible = mesh.count > 0;
      for (const buffer of mesh.visible && mesh.instanceColor ? [mesh.instanceMatrix, mesh.instanceColor] : []) {
        buffer.addUpdateRange(0, mesh.count * buffer.itemSize);
        buffer.needsUpdate = true;
      }
    }
  }

  private add(part: PartName, colour: Color): void {
    const mesh = this.meshes.get(part);
    if (!mesh) return;
    for (const joint of JOINTS[PARTS[part].joint]) {
      mesh.setMatrixAt(mesh.count, joint);
      mesh.setColorAt(mesh.count++, colour);
    }
  }
}
