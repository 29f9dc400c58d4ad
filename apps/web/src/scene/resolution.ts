const MOST_PIXEL_RATIO = 2;
const LEAST_PIXEL_RATIO = 0.6;
const SLOW_FRAME_SECONDS = 1 / 27;
const CRAWLING_FRAME_SECONDS = 1 / 15;
const QUICK_FRAME_SECONDS = 1 / 55;
const WATCH_SECONDS = 2;
const STEP = 0.8;
/** Sharpening waits longer than blurring, or the picture would keep changing. */
const QUICK_WATCHES = 5;

/** Chooses how many pixels to draw for each CSS pixel, by how long frames take. */
export class Resolution {
  /** Given up, for good, if even the lowest resolution is slow. */
  hasShadows = true;
  private share = 1;
  private frames: number[] = [];
  private seconds = 0;
  private quickWatches = 0;

  get pixelRatio(): number {
    return Math.min(window.devicePixelRatio, MOST_PIXEL_RATIO) * this.share;
  }

  count(frameSeconds: number): void {
    this.frames.push(frameSeconds);
    this.seconds += frameSeconds;
    if (this.seconds < WATCH_SECONDS || this.frames.length < 5) return;
    // The median, because one long frame, as after a hidden tab, says nothing of the device.
    const usual = this.frames.sort((one, next) => one - next)[this.frames.length >> 1] ?? 0;
    this.quickWatches = usual < QUICK_FRAME_SECONDS ? this.quickWatches + 1 : 0;
    if (usual > SLOW_FRAME_SECONDS && this.pixelRatio * STEP >= LEAST_PIXEL_RATIO) this.share *= STEP;
    else if (usual > CRAWLING_FRAME_SECONDS) this.hasShadows = false;
    else if (this.quickWatches % QUICK_WATCHES === QUICK_WATCHES - 1) this.share = Math.min(1, this.share / STEP);
    this.frames = [];
    this.seconds = 0;
  }
}
