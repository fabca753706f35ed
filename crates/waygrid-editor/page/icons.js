// The buttons' icons, as strokes on a square of 24.

/** @type {Record<string, string>} */
const ICONS = {
  brush: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  rectangle: "M4 6h16v12H4z",
  fill: "M10 3l8 8-7 7-7-7 6-6M4 11h14M20 15c-2 3-2 5 0 5s2-2 0-5",
  fence: "M4 4h16v8M4 4v16h16M12 20v-8h-3",
  start: "M12 4a8 8 0 100 16 8 8 0 000-16M12 10a2 2 0 100 4 2 2 0 000-4",
  goal: "M6 21V4h13l-3 4.5 3 4.5H6",
  piece: "M6 8h12a4 4 0 010 8H6a4 4 0 010-8M7 12h0",
  chaser: "M5 21V11a7 7 0 0114 0v10l-3.5-3-3.5 3-3.5-3zM9.5 11h0M14.5 11h0",
  patrol: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5",
  keys: "M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14h8",
  close: "M6 6l12 12M18 6L6 18",
};

/** Puts an icon in each element that names one. */
export function drawIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    const [icon, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    icon.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", ICONS[element.getAttribute("data-icon") ?? ""]);
    icon.append(path);
    element.prepend(icon);
  }
}
