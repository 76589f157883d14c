// The modules: a map, a panel on the selected one, and a table of all.
import { button, facts, group, h, put } from "../../report/page/dom.js";
import { moduleText, place } from "../../report/page/page.js";
import { sidePanel } from "../../report/page/panel.js";
import { skipTo } from "../../report/page/shell.js";
import { urlState } from "../../report/page/state.js";
import { table } from "../../report/page/table.js";
import { number, plural, sum } from "../../report/page/words.js";
import { symbolLink } from "./links.js";
import { drawable, moduleMap } from "./module_map.js";

export function showModules(main, { modules }) {
  const state = urlState({ select: "", sort: "" }, update);
  const pick = (name) => button(moduleText(name), () => state.set({ select: name }, true));
  const count = (title, by) => ({ title, by, cell: (one) => number(by(one)) });
  const columns = [
    { title: "Module", by: (one) => one.name, cell: (one) => pick(one.name) },
    count("Files", (one) => one.files.length),
    count("Symbols", (one) => one.symbols),
    count("Cohesion", (one) => one.cohesion),
    count("Depends on", (one) => one.depends_on.length),
    count("Used by", (one) => one.used_by.length),
  ];
  const listed = table("Modules", columns, { state });
  const left = modules.length - drawable(modules).length;
  const about = `Groups of folders that mostly refer to each other, ${plural(sum(modules.map((one) => one.files.length)), "file")} in all.`;
  const stage = h("div.stage");
  const aside = sidePanel();
  const legend = h("ul.legend");
  main.append(
    h(
      "section.heading",
      h(
        "div",
        h("h1", plural(modules.length, "module")),
        h(
          "p.muted",
          about,
          left > 0 && ` The map leaves out the ${number(left)} that matter least; the table has all.`,
        ),
      ),
    ),
    h("div.split", h("section.card", stage, legend), aside.element, listed.element),
  );
  const draw = moduleMap(stage, modules, (select) => state.set({ select }, true));
  addEventListener("keydown", (event) => event.key === "Escape" && state.set({ select: "" }));
  skipTo(listed.element);

  function update({ select }, differing) {
    if (differing.includes("sort")) listed.show(modules);
    const chosen = modules.find((one) => one.name === select);
    const weighed = (name, weight) => h("div.spread", h("span", pick(name)), h("span.muted", weight));
    draw(select);
    listed.mark(chosen);
    put(
      legend,
      chosen
        ? [h("li", h("i.glyph.arrow"), "it depends on"), h("li", h("i.glyph.arrow.user"), "depends on it")]
        : [
            h("li", "Arrows point at what a module depends on; the strongest are drawn."),
            h("li", "A larger disc is more symbols, and a wider arrow more references."),
          ],
    );
    aside.show(
      chosen,
      chosen
        ? [button("← Overview", () => state.set({ select: "" }, true), "button.link.back"), details(chosen, weighed)]
        : [
            group("Modules, by their symbols", modules, (one) => weighed(one.name, number(one.symbols)), 16),
            h("p.hint", "Select a module to see all of its dependencies."),
          ],
    );
  }
  update(state.get(), ["sort"]);
}

function details(module, weighed) {
  const dependency = (one) => weighed(one.module, plural(one.edges, "edge"));
  return [
    h("h2", moduleText(module.name)),
    facts([
      ["Symbols", number(module.symbols)],
      ["Cohesion", String(module.cohesion)],
      ["Drawn by", module.declared && "the policy"],
    ]),
    group("Depends on", module.depends_on, dependency, 5),
    group("Used by", module.used_by, dependency, 5),
    group("Key symbols", module.key_symbols, symbolLink, 5),
    group("Files", module.files, (path) => place(path), 5),
  ];
}
