// What to try: shown at the first visit, and on request.
import { find } from "./dom";

export function offerWelcome(isFirstVisit: boolean): void {
  const dialog = find("dialog", "welcome");
  find("button", "help").addEventListener("click", () => dialog.showModal());
  dialog.addEventListener("close", () => find("canvas", "scene").focus());
  if (isFirstVisit) dialog.showModal();
}
