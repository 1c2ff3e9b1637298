// Sets the engine's reports.

import { classes, make } from "./dom";
import type { Delivery, Fault, Field, Plot, Section } from "./protocol";

function table(rows: Field[][], className: string): HTMLElement {
  const cell = (field: Field, row: number, column: number): HTMLElement => {
    const className = classes({
      number: field.is_number,
      marked: field.is_marked,
      [`move-${field.tint}`]: field.tint !== null,
    });
    const scope = row === 0 ? "col" : column === 0 ? "row" : "";
    const element = make(scope ? "th" : "td", { className, scope }, field.text);
    element.dataset.heading = rows[0]?.[column]?.text;
    if (field.is_marked) element.append(make("span", { className: "unseen" }, " (changed)"));
    return element;
  };
  const lines = rows.map((fields, row) =>
    make("tr", {}, ...fields.map((field, column) => cell(field, row, column))),
  );
  const element = make("table", { className }, ...lines);
  element.classList.toggle("wide", className === "table" && (rows[0]?.length ?? 0) > 3);
  element.style.setProperty("--columns", String((rows[0]?.length ?? 1) - 1));
  return make("div", { className: "scrolls" }, element);
}

/** The engine puts names between backticks. */
export function paragraph(className: string, text: string): HTMLElement {
  const parts = text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? make("code", {}, part) : part));
  return make("p", { className }, ...parts);
}

function section(each: Section): HTMLElement {
  switch (each.type) {
    case "lead":
    case "note":
      return paragraph(each.type, each.content);
    case "toned":
      return paragraph(...each.content);
    case "verbatim":
      return make("pre", {}, each.content);
    case "table":
    case "chart":
      return table(each.content, each.type);
    case "gap":
      return make("div", { className: "gap" });
  }
}

export function sections(all: Section[]): HTMLElement[] {
  return all.map(section);
}

/** As a picture, in which nothing can run. */
export function figure({ caption, svg }: Plot): HTMLElement {
  const image = make("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: `A plot. ${caption}`,
  });
  return make("figure", {}, make("figcaption", {}, caption), image);
}

export function fault({ place, report, message }: Fault, className = "fault"): HTMLElement {
  return place ? make("pre", { className }, report) : paragraph(className, message);
}

/** All of an answer but its result. */
export function asides(answer: Delivery<unknown>): HTMLElement[] {
  return [
    ...(answer.fault ? [fault(answer.fault)] : []),
    ...answer.more_faults.map((each) => fault(each)),
    ...answer.warnings.map((warning) => fault(warning, "warning")),
    ...(answer.printed.length > 0 ? [make("pre", { className: "printed" }, answer.printed.join("\n"))] : []),
  ];
}
