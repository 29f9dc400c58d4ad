import type { FollowCamera } from "./camera";
import type { Figure } from "./figure";
import { distance } from "./plane";

const EARSHOT_METRES = 14;
const MOST_SHOWN = 3;
const GAP_PIXELS = 5;
const TAIL_PIXELS = 8;
const LEAST_SECONDS = 3;
const SECONDS_A_LETTER = 0.055;
const PAPER = "#fbf6e9";
const BUBBLE_STYLE = {
  position: "absolute", left: "0", top: "0", width: "max-content", maxWidth: "min(190px, 55%)", padding: "5px 10px", borderRadius: "10px",
  background: PAPER, color: "#2a2118", font: "500 13px/1.3 system-ui, sans-serif", textAlign: "center", textWrap: "balance", overflowWrap: "anywhere",
  boxShadow: "0 2px 6px #0005", pointerEvents: "none", visibility: "hidden",
};
const TAIL_STYLE = { position: "absolute", top: "100%", width: "12px", marginLeft: "-6px", background: PAPER, clipPath: "polygon(0 0, 100% 0, 50% 100%)" };

interface Bubble {
  element: HTMLElement;
  tail: HTMLElement;
  width: number;
  height: number;
  secondsLeft: number;
}

/** Raises a box until it is clear of the others. */
function lift(box: DOMRect, others: readonly DOMRect[]): void {
  for (const other of [...others].sort((one, next) => next.bottom - one.bottom)) {
    const isApart = box.left > other.right + GAP_PIXELS || box.right < other.left - GAP_PIXELS || box.top > other.bottom + GAP_PIXELS || box.bottom < other.top - GAP_PIXELS;
    if (!isApart) box.y = other.top - box.height - GAP_PIXELS - 1;
  }
}

/** What people say, over their heads. Each speaker has one bubble. */
export class Bubbles {
  private readonly bubbles = new Map<string, Bubble>();

  constructor(private readonly layer: HTMLElement) {}

  say(speaker: Figure, text: string, listener: Figure): void {
    if (text === "" || distance(speaker.at, listener.at) > EARSHOT_METRES) return;
    this.remove(speaker.key);
    const element = document.createElement("div");
    const tail = document.createElement("span");
    element.className = "bubble";
    element.textContent = text;
    Object.assign(element.style, BUBBLE_STYLE);
    Object.assign(tail.style, TAIL_STYLE);
    element.append(tail);
    this.layer.append(element);
    const secondsLeft = LEAST_SECONDS + text.length * SECONDS_A_LETTER;
    this.bubbles.set(speaker.key, { element, tail, width: element.offsetWidth, height: element.offsetHeight, secondsLeft });
  }

  clear(): void {
    for (const key of this.bubbles.keys()) this.remove(key);
  }

  update(figureOf: (key: string) => Figure | undefined, listener: Figure, camera: FollowCamera, width: number, seconds: number): void {
    const heard: { bubble: Bubble; speaker: Figure }[] = [];
    for (const [key, bubble] of this.bubbles) {
      const speaker = figureOf(key);
      bubble.secondsLeft -= seconds;
      if (speaker && bubble.secondsLeft > 0) heard.push({ bubble, speaker });
      else this.remove(key);
    }
    // The nearest speakers get the best places.
    heard.sort((one, next) => distance(one.speaker.at, listener.at) - distance(next.speaker.at, listener.at));
    const taken: DOMRect[] = [];
    for (const { bubble, speaker } of heard) {
      const head = taken.length < MOST_SHOWN ? camera.pixelOf(speaker.above(1.05)) : undefined;
      const box = head && this.put(bubble, head.x, head.y, width, taken);
      bubble.element.style.visibility = box ? "visible" : "hidden";
      if (box) taken.push(box);
    }
  }

  private put({ element, tail, width, height }: Bubble, x: number, y: number, room: number, taken: readonly DOMRect[]): DOMRect | undefined {
    const box = new DOMRect(Math.max(GAP_PIXELS, Math.min(x - width / 2, room - width - GAP_PIXELS)), y - height - TAIL_PIXELS, width, height);
    lift(box, taken);
    if (box.top < 0) return undefined;
    element.style.transform = `translate(${box.x.toFixed(0)}px, ${box.y.toFixed(0)}px)`;
    // The tail of a raised bubble reaches its speaker behind the bubbles below it.
    element.style.zIndex = String(MOST_SHOWN - taken.length);
    tail.style.left = `${Math.max(14, Math.min(x - box.x, width - 14)).toFixed(0)}px`;
    tail.style.height = `${(y - box.bottom).toFixed(0)}px`;
    return box;
  }

  private remove(key: string): void {
    this.bubbles.get(key)?.element.remove();
    this.bubbles.delete(key);
  }
}
