// The panel beside a drawing. In a narrow window it stands below the drawing, and rises over the page for a selection.
import { h, put } from "./dom.js";

export function sidePanel() {
  const content = h("div.panel");
  const element = h("aside.card.padded", { "aria-label": "Details", "aria-live": "polite", tabindex: -1 }, content);
  function show(hasSelection, ...children) {
    const hadFocus = element.contains(document.activeElement);
    const chosen = document.activeElement.closest("tr");
    const top = chosen?.getBoundingClientRect().top;
    put(content, children);
    element.classList.toggle("raised", Boolean(hasSelection));
    // A panel that rises leaves its place above the table, and the row under the pointer must not jump.
    if (chosen) scrollBy(0, chosen.getBoundingClientRect().top - top);
    element.scrollTop = 0;
    if (hadFocus) element.focus({ preventScroll: true });
  }
  return { element, show };
}
