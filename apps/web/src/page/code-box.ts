// A text area with line numbers, one of which can be marked.
import { find, setText } from "./dom";

export class CodeBox {
  readonly area = find("textarea", "source");
  private readonly gutter = find("div", "gutter");
  private readonly marker = find("div", "line-mark");

  constructor() {
    this.area.addEventListener("input", () => this.number());
    this.area.addEventListener("scroll", () => (this.gutter.scrollTop = this.area.scrollTop));
  }

  show(text: string): void {
    this.area.value = text;
    this.area.scrollTop = 0;
    this.number();
  }

  mark(line?: number): void {
    this.marker.hidden = line === undefined;
    this.marker.textContent = String(line ?? "");
    this.marker.style.top = `calc(var(--code-line) * ${String((line ?? 1) - 1)})`;
  }

  select(line: number): void {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines.at(line - 1)?.length ?? 0));
    this.area.scrollTop = line * parseFloat(getComputedStyle(this.area).lineHeight) - this.area.clientHeight / 2;
  }

  private number(): void {
    setText(find("div", "line-numbers"), this.area.value.split("\n").map((_, index) => index + 1).join("\n"));
  }
}
