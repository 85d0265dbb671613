// The few ways in which the page makes and changes elements. None of them takes markup, so names
// and text from the project stay text.

export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.getElementById(id) as unknown as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Leaves the element alone if it has that text, so that a screen reader does not say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function percent(share: number): string {
  return `${100 * share}%`;
}

export function hex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, "0");
}
