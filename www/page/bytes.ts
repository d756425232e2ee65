// A buffer drawn as rows of one stride each, with every attribute placed at its own bytes.

import type { ByteDiagram } from "../viewer";
import { element, shortNumber } from "./dom";

export function byteDiagram({ bytes, attributes }: ByteDiagram): HTMLElement {
  const stride = Math.max(1, ...attributes.map((attribute) => attribute.stride));
  const span = Math.max(stride, ...attributes.map((attribute) => attribute.offset + attribute.bytes));
  const rows = Math.max(0, ...attributes.map((attribute) => attribute.values.length));

  const row = (className: string, margin: string, content: (index: number) => string[]) => {
    const fields = attributes.map(({ offset, bytes }, index) => {
      const field = element("span", { className: "field" }, ...content(index).map((text) => element("span", {}, text)));
      Object.assign(field.style, { left: `${(100 * offset) / span}%`, width: `${(100 * bytes) / span}%` });
      return field;
    });
    return element("div", { className }, element("span", {}, margin), element("div", {}, ...fields));
  };

  return element(
    "div",
    {},
    row("legend", "byte", (index) => [`${attributes[index]?.name} · offset ${attributes[index]?.offset}`]),
    ...Array.from({ length: rows }, (_, vertex) =>
      row("vertex", `${vertex * stride}`, (index) => attributes[index]?.values[vertex]?.map(shortNumber) ?? []),
    ),
    element("p", {}, `Stride ${stride} bytes · ${bytes} bytes in all`),
  );
}
