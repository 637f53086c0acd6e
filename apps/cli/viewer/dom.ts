type Attributes = Record<string, string | number>;

/** Strings become text nodes, so document text can never turn into markup. */
type Child = Node | string;

function fill<Made extends Element>(element: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

export function html<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Attributes = {},
  children: readonly Child[] = [],
): HTMLElementTagNameMap[Name] {
  return fill(document.createElement(name), attributes, children);
}

export function svg(name: string, attributes: Attributes = {}, children: readonly Child[] = []): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/** The JSON that the page holds under `id`. */
export function embedded<Value>(id: string): Value {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** Shows the `data-tip` of whatever is under the pointer. */
export function tooltip(): HTMLElement {
  const tip = html("div", { id: "tip", hidden: "" });
  document.addEventListener("pointermove", ({ target, clientX, clientY }) => {
    tip.textContent = (target as Element).getAttribute?.("data-tip") ?? "";
    tip.hidden = tip.textContent === "";
    tip.style.left = `${Math.min(clientX + 14, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.min(clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
  });
  return tip;
}
