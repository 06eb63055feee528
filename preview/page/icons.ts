/** Stands in for the icon font, with drawings of our own. A name that has none shows a dot. */
const PATHS: Record<string, string> = {
  user: "M8 2a3 3 0 100 6 3 3 0 000-6M2 14c1-5 11-5 12 0z",
  users: "M6 3a2.5 2.5 0 100 5 2.5 2.5 0 000-5M1 14c0-5 10-5 10 0M11 3c3 1 3 4 0 5M13 10q2 1 2 4",
  expand: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  bookmark: "M4 2h8v12l-4-3-4 3z",
  rocket: "M14 2Q7 2 5 9l2 2q7-2 7-9M6 6H3L2 9h3M10 10v3l-3 1v-3M4 12l-2 2",
  flag: "M3 15V2h10l-2 3.5 2 3.5H3",
  "flag-checkered": "M3 15V2h10v7H3M8 2v7M3 5.5h10",
  "skull-crossbones": "M6 9a3.7 3.7 0 114 0zM6.5 5v.5M9.5 5v.5M2 11l12 4M14 11L2 15",
  link: "M6 10l4-4M7 4c4-5 10 1 5 5M9 12c-4 5-10-1-5-5",
  robot: "M3 5h10v8H3zM8 5V2M6 8v1M10 8v1M1 8v2M15 8v2",
  film: "M2 3h12v10H2zM5 3v10M11 3v10M2 8h3M11 8h3",
  mountain: "M1 13L6 3l3 6 2-2 4 6z",
  "scale-balanced": "M8 2v12M5 14h6M1 10l2.5-6h9L15 10h-5l2.5-6M1 10h5L3.5 4",
  "pen-ruler": "M2 14l1-4 8-8 3 3-8 8zM9 4l3 3",
  swords: "M2 2l10 10M14 2L4 12M10 13l3-3M3 10l3 3M12 12l2 2M4 12l-2 2",
  suitcase: "M2 5h12v8H2zM6 5V3h4v2M5 5v8M11 5v8",
  atlas: "M3 13V3q0-1 1-1h9v10H4q-2 1 0 2h9M8 5a2 2 0 100 4 2 2 0 000-4",
  "book-open": "M8 4Q5 2 1.5 3v9Q5 11 8 13q3-2 6.5-1V3Q11 2 8 4v9",
  map: "M2 4l4-2 4 2 4-2v10l-4 2-4-2-4 2zM6 2v10M10 4v10",
  gear: "M8 4a4 4 0 100 8 4 4 0 000-8M8 1v3M8 12v3M1 8h3M12 8h3M3 3l2 2M11 11l2 2M13 3l-2 2M5 11l-2 2",
  compass: "M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13M11 5L9 9l-4 2 2-4z",
  "caret-right": "M6 3l5 5-5 5",
  "person-rifle": "M5 2a2 2 0 100 4 2 2 0 000-4M1 14c0-7 8-7 8 0zM13 2v7l-1 5h3l-1-8",
};

const SVG = "http://www.w3.org/2000/svg";

export function icon(classes: string): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", PATHS[classes.split("fa-").at(-1) ?? ""] ?? "M8 6a2 2 0 100 4 2 2 0 000-4");
  svg.append(path);
  return svg;
}
