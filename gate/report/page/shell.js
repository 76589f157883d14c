// The frame of every page.
import { button, h, put, svg } from "./dom.js";
import { themeButton } from "./theme.js";

function logo() {
  const ring = (r, opacity) => svg("circle", { r, opacity, fill: "none", stroke: "currentColor", "stroke-width": 1.6 });
  return svg(
    "svg",
    { viewBox: "-11 -11 22 22", "aria-hidden": "true" },
    ring(10, 0.35),
    ring(6.3, 0.7),
    svg("circle", { r: 3, fill: "currentColor" }),
  );
}

/** Make the first stop of the Tab key a button that leads to the first row of the table in `element`. */
export function skipTo(element) {
  const first = () => element.querySelector("tbody a, tbody button") ?? element.querySelector("button");
  document.body.prepend(button("Skip to the table", () => first().focus(), "button.skip"));
}

/** Draw the top bar with `navigation` in it, and give the element that holds the view. */
export function shell(...navigation) {
  const main = h("main");
  put(document.body, h("header.bar", h("span.brand", logo(), "blast-gate"), navigation, themeButton()), main);
  return main;
}
