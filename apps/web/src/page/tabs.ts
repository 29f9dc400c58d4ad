// The row of buttons that picks one panel.
import { button, find } from "./dom";
import { repeat } from "./timing";

const REFRESH_MILLISECONDS = 1000;

export class Tabs {
  private readonly buttons = new Map<HTMLElement, HTMLButtonElement>();
  private readonly onShown = new Map<string, () => Promise<void>>();
  private current = "";

  constructor() {
    for (const panel of document.querySelectorAll<HTMLElement>("[data-tab]")) {
      this.buttons.set(panel, button(panel.dataset.tab ?? "", () => this.show(panel.id), { "aria-controls": panel.id }));
    }
    find("nav", "tabs").append(...this.buttons.values());
    this.show("people");
  }

  show(id: string): void {
    this.current = id;
    for (const [panel, tab] of this.buttons) {
      panel.hidden = panel.id !== id;
      tab.setAttribute("aria-current", String(panel.id === id));
    }
    this.onShown.get(id)?.().catch(console.debug);
  }

  /** Refreshes a panel as it is shown, and from then on for as long as it is. */
  keepFresh(id: string, refresh: () => Promise<void>, milliseconds = REFRESH_MILLISECONDS): void {
    this.onShown.set(id, refresh);
    repeat(milliseconds, () => this.current === id && refresh());
  }
}
