import { Vector2 } from "three";
import type { FollowCamera } from "./camera";

/** By a key's place on the keyboard, whatever its layout: how far it goes ahead, and to the left. */
const WALK_KEYS: Record<string, readonly [number, number]> = {
  KeyW: [1, 0], ArrowUp: [1, 0], KeyS: [-1, 0], ArrowDown: [-1, 0],
  KeyA: [0, 1], ArrowLeft: [0, 1], KeyD: [0, -1], ArrowRight: [0, -1],
};
const TURN_KEYS: Record<string, number> = { KeyZ: 1, KeyX: -1 };
const TURN_RADIANS_A_SECOND = 1.8;
const RADIANS_A_PIXEL = 0.006;
const ZOOM_A_PIXEL = 0.001;
/** A press that moves less than this is a click. */
const CLICK_PIXELS = 8;
const TAKES_KEYS = "input, textarea, select, [contenteditable], dialog";
const TAKES_ARROWS = "[role=tab], [role=tabpanel], [role=listbox], [role=menu]";

/** Keys, mouse and touch. */
export class Controls {
  onClick: (pixel: Vector2) => void = () => undefined;
  isRunning = false;
  private isEnabled = true;
  private readonly held = new Set<string>();
  private readonly pointers = new Map<number, Vector2>();
  private draggedPixels = 0;

  constructor(private readonly canvas: HTMLCanvasElement, private readonly camera: FollowCamera) {
    canvas.style.touchAction = "none";
    window.addEventListener("keydown", this.press);
    window.addEventListener("keyup", this.release);
    window.addEventListener("blur", () => {
      this.held.clear();
    });
    canvas.addEventListener("pointerdown", this.touch);
    canvas.addEventListener("pointermove", this.drag);
    canvas.addEventListener("pointerup", this.lift);
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", this.scroll, { passive: false });
  }

  setEnabled(enabled: boolean): void {
    this.isEnabled = enabled;
    if (!enabled) this.held.clear();
  }

  /** Turns the camera by the keys that are held, and gives the facing in which they ask to walk. */
  steer(seconds: number): number | undefined {
    let [ahead, left] = [0, 0];
    for (const code of this.held) {
      ahead += WALK_KEYS[code]?.[0] ?? 0;
      left += WALK_KEYS[code]?.[1] ?? 0;
      this.camera.turn((TURN_KEYS[code] ?? 0) * TURN_RADIANS_A_SECOND * seconds, 0);
    }
    return ahead === 0 && left === 0 ? undefined : this.camera.yaw + Math.atan2(left, ahead);
  }

  private readonly press = (event: KeyboardEvent): void => {
    this.isRunning = event.shiftKey;
    const others = event.code.startsWith("Arrow") ? `${TAKES_KEYS}, ${TAKES_ARROWS}` : TAKES_KEYS;
    const isForOthers = event.defaultPrevented || (event.target instanceof Element && event.target.closest(others) !== null);
    if (!this.isEnabled || isForOthers || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(event.code in WALK_KEYS || event.code in TURN_KEYS)) return;
    this.held.add(event.code);
    event.preventDefault();
  };

  private readonly release = (event: KeyboardEvent): void => {
    this.isRunning = event.shiftKey;
    this.held.delete(event.code);
  };

  private readonly touch = (event: PointerEvent): void => {
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, new Vector2(event.offsetX, event.offsetY));
    this.draggedPixels = this.pointers.size === 1 && event.button === 0 ? 0 : Infinity;
  };

  private readonly drag = (event: PointerEvent): void => {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const now = new Vector2(event.offsetX, event.offsetY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.draggedPixels += now.distanceTo(last);
    if (other) this.camera.zoom((last.distanceTo(other) + 1) / (now.distanceTo(other) + 1));
    else if (this.draggedPixels > CLICK_PIXELS) this.camera.turn((last.x - now.x) * RADIANS_A_PIXEL, (now.y - last.y) * RADIANS_A_PIXEL);
    last.copy(now);
  };

  private readonly lift = (event: PointerEvent): void => {
    if (this.pointers.delete(event.pointerId) && this.draggedPixels <= CLICK_PIXELS) this.onClick(new Vector2(event.offsetX, event.offsetY));
  };

  private readonly scroll = (event: WheelEvent): void => {
    event.preventDefault();
    this.camera.zoom(Math.exp(event.deltaY * ZOOM_A_PIXEL));
  };
}
