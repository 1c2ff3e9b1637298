// Text gets into the page only as text nodes.

type Tags = HTMLElementTagNameMap;

export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function byId<Tag extends keyof Tags>(tag: Tag, id: string): Tags[Tag] {
  const element = document.querySelector<Tags[Tag]>(`${tag}#${id}`);
  if (!element) throw new Error(`index.html has no ${tag}#${id}`);
  return element;
}

/** The names of those classes that hold. */
export function classes(all: Record<string, boolean>): string {
  return Object.keys(all)
    .filter((name) => all[name])
    .join(" ");
}

/** Says something that belongs to no one part of the page. */
export function notify(...content: (Node | string)[]): void {
  const dismiss = make("button", { onclick: () => byId("div", "notice").replaceChildren() }, "Close");
  byId("div", "notice").replaceChildren(make("div", {}, ...content), dismiss);
}
