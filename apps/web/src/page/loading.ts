// The screen that covers the page while a town is made.
import { find } from "./dom";

export function showLoading(isLoading: boolean): void {
  find("div", "loading").hidden = !isLoading;
  find("main", "stage").inert = find("aside", "side").inert = isLoading;
}

export function showProgress(share: number): void {
  find("progress", "loading-progress").value = share;
}
