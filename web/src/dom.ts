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

/**
 * Makes a double click count as one click. The first click often puts another control under the pointer, as
 * Deal does with Double and Compare does with Cancel, and the visitor has not yet seen that control.
 */
export function ignoreRepeatedClicks(): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail <= 1) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

/** Says something that belongs to no one part of the page. */
export function notify(...content: (Node | string)[]): void {
  const dismiss = make("button", { onclick: () => byId("div", "notice").replaceChildren() }, "Close");
  byId("div", "notice").replaceChildren(make("div", {}, ...content), dismiss);
}
