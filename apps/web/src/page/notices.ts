// Messages and questions for the player.
import { find, make } from "./dom";
import { causeOf } from "./words";

const NOTICE_MILLISECONDS = 6000;

const box = find("div", "notice");
let fading = 0;

function show(text: string, isTrouble: boolean): void {
  clearTimeout(fading);
  box.hidden = false;
  box.classList.toggle("trouble", isTrouble);
  find("p", "notice-text").textContent = text;
}

function dismiss(): void {
  box.hidden = true;
}

find("button", "notice-close").addEventListener("click", dismiss);

export function tell(text: string): void {
  show(text, false);
  fading = window.setTimeout(dismiss, NOTICE_MILLISECONDS);
}

/** It stays until it is dismissed. */
export function warn(text: string, error?: unknown): void {
  show(error === undefined ? text : `${text}\n${causeOf(error)}`, true);
}

/** Escape means no. */
export function confirm(title: string, text: string, yes: string, no: string): Promise<boolean> {
  const answers = [make("button", { class: "main", value: "yes" }, yes), make("button", { autofocus: "" }, no)];
  const form = make("form", { method: "dialog", class: "row" }, ...answers);
  const dialog = make("dialog", { role: "alertdialog", "aria-label": title }, make("h2", {}, title), make("p", {}, text), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
