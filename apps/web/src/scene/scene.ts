import type { Town } from "thorp";
import { Scene, Vector2, WebGLRenderer } from "three";
import { Bubbles } from "./bubbles";
import { FollowCamera } from "./camera";
import { Controls } from "./controls";
import { Crowd } from "./crowd";
import { Marks } from "./marks";
import { figureUnder } from "./picking";
import { Resolution } from "./resolution";
import { Sky } from "./sky";
import { Visit } from "./visit";

/** A longer frame, as after a hidden tab, counts as only so long. */
const MOST_FRAME_SECONDS = 0.25;
const NOON = 12;

/** Draws a town and its people, and walks the player through it. It runs its own frames. */
export class TownScene {
  /** Someone was clicked or tapped. */
  onPick: (key: string) => void = () => undefined;
  /** Who is now within talking reach. */
  onNearest: (key: string | null) => void = () => undefined;

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly sky = new Sky(this.scene);
  private readonly camera = new FollowCamera();
  private readonly crowd = new Crowd();
  private readonly marks = new Marks();
  private readonly resolution = new Resolution();
  private readonly reducedMotion = window.matchMedia("(prefers-reduced-motion: reduce)");
  private readonly size = new Vector2();
  private readonly controls: Controls;
  private readonly bubbles: Bubbles;
  private visit: Visit | undefined;
  private stopListening: (() => void) | undefined;
  private showings = 0;
  private selectedKey: string | null = null;
  private nearestKey: string | null = null;
  private knowerKeys: string[] = [];
  private lastFrameMilliseconds = 0;

  constructor(private readonly canvas: HTMLCanvasElement, bubbleLayer: HTMLElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.crowd.group, this.marks.group);
    this.bubbles = new Bubbles(bubbleLayer);
    this.controls = new Controls(canvas, this.camera);
    this.controls.onClick = (pixel) => this.click(pixel);
    this.renderer.setAnimationLoop((milliseconds) => this.frame(milliseconds));
  }

  /** For a town that is new, reloaded or loaded. It adds the player's avatar if the town has none. */
  async show(town: Town, playerKey: string): Promise<void> {
    const showing = ++this.showings;
    const visit = await Visit.begin(town, playerKey);
    if (showing !== this.showings) {
      visit.scenery.dispose();
      return;
    }
    // A reload leaves the player and the camera turned as they were.
    if (this.visit?.town === town) visit.player.figure.facing = this.visit.player.figure.facing;
    else this.startAfresh(visit);
    this.leave();
    this.visit = visit;
    this.scene.add(visit.scenery.group);
    this.stopListening = town.on("said", ({ personKey, text }) => {
      const speaker = visit.figureOf(personKey);
      if (speaker) this.bubbles.say(speaker, text, visit.player.figure);
    });
  }

  /** Turn the keys off while the player types. */
  setControlsEnabled(enabled: boolean): void {
    this.controls.setEnabled(enabled);
  }

  select(key: string | null): void {
    this.selectedKey = key;
  }

  /** Marks those who know a piece of news. */
  markKnowers(keys: string[]): void {
    this.knowerKeys = keys;
  }

  /** For after a long skip, when houses have been built and children have grown. */
  async refreshPlaces(): Promise<void> {
    const { visit } = this;
    if (!visit) return;
    const scenery = await visit.freshScenery();
    if (visit !== this.visit) {
      scenery.dispose();
      return;
    }
    visit.scenery.dispose();
    visit.scenery = scenery;
    visit.people.forgetLooks();
    this.scene.add(scenery.group);
  }

  playerPosition(): [number, number] {
    const [x, y] = this.visit?.player.figure.at ?? [0, 0];
    return [x, y];
  }

  /** Walks up to someone. It ends on arrival, when no way leads there, or when the player goes elsewhere. */
  async goTo(key: string): Promise<void> {
    await this.visit?.walkUpTo(key);
    if (this.visit) this.tellNearest(this.visit);
  }

  private startAfresh(visit: Visit): void {
    this.camera.yaw = visit.player.figure.facing;
    // The same keys name other people in another town.
    this.selectedKey = null;
    this.knowerKeys = [];
  }

  private leave(): void {
    this.stopListening?.();
    this.visit?.player.stop();
    this.visit?.scenery.dispose();
    this.bubbles.clear();
  }

  private click(pixel: Vector2): void {
    if (!this.visit) return;
    const { people, player } = this.visit;
    const picked = figureUnder(pixel, people.figures.values(), this.camera);
    const ground = this.camera.groundUnder(pixel, player.figure.at[2]);
    if (picked) this.onPick(picked.key);
    else if (ground) void this.visit.walkTo(ground);
  }

  private frame(milliseconds: number): void {
    const { visit } = this;
    const passed = (milliseconds - this.lastFrameMilliseconds) / 1000;
    this.lastFrameMilliseconds = milliseconds;
    if (!visit || passed <= 0) return;
    const seconds = Math.min(passed, MOST_FRAME_SECONDS);
    // With reduced motion, people still walk, but gestures and water hold still.
    const time = this.reducedMotion.matches ? 0 : milliseconds / 1000;
    this.resolution.count(passed);
    this.fitCanvas();
    visit.update(this.controls.steer(seconds), this.controls.isRunning, seconds);
    this.camera.follow(visit.player.figure.at, visit.scenery.terrain, this.reducedMotion.matches ? Infinity : seconds);
    this.tellNearest(visit);
    this.drawPeople(visit, time, seconds);
    this.drawMarks(visit);
    this.light(visit, time);
    this.bubbles.update((key) => visit.figureOf(key), visit.player.figure, this.camera, this.size.x, seconds);
    if (this.size.x > 0 && this.size.y > 0) this.renderer.render(this.scene, this.camera.lens);
  }

  private fitCanvas(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { pixelRatio } = this.resolution;
    if (width === this.size.x && height === this.size.y && pixelRatio === this.renderer.getPixelRatio()) return;
    this.size.set(width, height);
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.camera.resize(width, height);
  }

  private tellNearest(visit: Visit): void {
    const key = visit.nearest()?.key ?? null;
    if (key === this.nearestKey) return;
    this.nearestKey = key;
    this.onNearest(key);
  }

  private drawPeople({ player, people }: Visit, time: number, seconds: number): void {
    const inView = [player.figure, ...people.figures.values()].filter((figure) => this.camera.sees(figure.at));
    for (const figure of inView) figure.animate(time, seconds);
    this.crowd.draw(inView);
  }

  private drawMarks(visit: Visit): void {
    this.marks.selected.showAt([visit.figureOf(this.selectedKey ?? "")?.at]);
    this.marks.nearest.showAt([visit.figureOf(this.nearestKey ?? "")?.at]);
    this.marks.goal.showAt([visit.player.goal]);
    this.marks.knowers.showAt(this.knowerKeys.flatMap((key) => visit.people.figures.get(key) ?? []).map((figure) => figure.above(1.2)));
  }

  private light({ town, player, scenery }: Visit, time: number): void {
    // In a long skip, days would go by as a strobe.
    this.sky.update(town.clock.skipping ? NOON : town.clock.hour, player.figure.at);
    this.sky.setShadows(this.resolution.hasShadows);
    this.sky.lightNearest(scenery.torches, player.figure.at);
    scenery.update(time, this.sky.night);
  }
}
