// Making and finding elements. Strings only ever become text nodes, so a name cannot become markup.

export type Child = Node | string;
type Tags = HTMLElementTagNameMap;

export function make<Tag extends keyof Tags>(tag: Tag, attributes: Record<string, string>, ...children: Child[]): Tags[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function find<Tag extends keyof Tags>(tag: Tag, id: string): Tags[Tag] {
  const element = document.querySelector<Tags[Tag]>(`${tag}#${id}`);
  if (!element) throw new Error(`The page has no ${tag} with the id "${id}".`);
  return element;
}

export function button(text: string, onPress: () => unknown, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", onPress);
  return element;
}

/** Leaves unchanged text alone, so that a screen reader does not say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces the children, but keeps each one that looks the same, so that a list can refresh under the focus or the
 * pointer. Two children that look the same but act differently must differ in `data-key`.
 */
export function refill(parent: HTMLElement, children: Element[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const spare = new Set(parent.children);
  const wanted = children.map((child) => {
    const same = [...spare].find((old) => old.isEqualNode(child));
    return same && spare.delete(same) ? same : child;
  });
  for (const old of spare) old.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children.item(index));
  });
  if (focused && focused !== document.activeElement) refocus(parent, focused.getAttribute("data-key"));
}

function refocus(parent: HTMLElement, key: string | null): void {
  const buttons = [...parent.querySelectorAll("button")];
  (buttons.find((each) => each.dataset.key === key) ?? buttons.at(0))?.focus({ preventScroll: true });
}

export function isTyping(): boolean {
  return document.activeElement?.matches("input, textarea, select") ?? false;
}
