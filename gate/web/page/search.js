// The results of a search.
import { h } from "../../report/page/dom.js";
import { link, place } from "../../report/page/page.js";
import { table } from "../../report/page/table.js";
import { moduleLink, symbolLink } from "./links.js";

export function showSearch(main, { search, withTests }) {
  const { query, results, truncated, notices } = search;
  const other = link(
    withTests ? "Leave out tests" : "Include tests",
    "/search",
    withTests ? { q: query } : { q: query, tests: 1 },
  );
  const note = !results.length
    ? "Nothing matches. "
    : notices.length
      ? `${notices.join(" ")} `
      : truncated && `These are the best ${results.length}; add a word to narrow them. `;
  const listed = table("Symbols", [
    {
      title: "Symbol",
      cell: (hit) => [h("b", symbolLink(hit.id)), " ", h("span.muted", hit.kind), h("div", place(hit.path, hit.line))],
    },
    { title: "Definition", cell: (hit) => [h("div.source", hit.signature), h("div.muted", hit.summary)] },
    { title: "Module", cell: (hit) => (hit.module ? moduleLink(hit.module) : "test code") },
  ]);
  listed.show(results);
  main.append(h("section.heading", h("div", h("h1", `Search for “${query}”`), h("p.muted", note, other))));
  if (results.length) main.append(listed.element);
}
