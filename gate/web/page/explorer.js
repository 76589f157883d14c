// The entry of the explorer: the navigation, and the view that the server chose.
import { h, list } from "../../report/page/dom.js";
import { data, link, pathText } from "../../report/page/page.js";
import { showResult } from "../../report/page/result.js";
import { shell } from "../../report/page/shell.js";
import { showFlow } from "./flow.js";
import { showModules } from "./modules.js";
import { showProcesses } from "./processes.js";
import { showSearch } from "./search.js";
import { showSource } from "./source.js";

/** Each tab is `[isCurrent, ...the arguments of link]`. */
function tabs(label, ...entries) {
  const tab = ([current, ...target]) => Object.assign(link(...target), { ariaCurrent: current ? "page" : null });
  return h("nav.tabs", { "aria-label": label }, entries.map(tab));
}

function showChange(main) {
  showResult(
    main,
    data,
    tabs("Range", [!data.branch, "Uncommitted", "/"], [data.branch, "Whole branch", "/", { branch: 1 }]),
  );
  if (data.origins.length) return;
  main.append(
    h(
      "section.card.padded.empty",
      "Edit some code and reload to see its radius. Or search for a symbol, or open the ",
      link("map of modules", "/modules"),
      ".",
    ),
  );
}

function showSymbol(main) {
  const [{ id }] = data.origins;
  const upstream = data.direction === "upstream";
  const members = data.withMembers && { members: 1 };
  const directions = tabs(
    "Direction",
    [upstream, "Upstream", "/symbol", { id, ...members }],
    [!upstream, "Downstream", "/symbol", { id, direction: "downstream", ...members }],
  );
  showResult(main, data, [data.doc && h("p.doc", { title: data.doc }, data.doc), directions]);
}

function showProblem(main) {
  main.append(
    h(
      "section.heading.fail",
      { role: "alert" },
      h(
        "div",
        h("h1", "This view cannot be shown"),
        data.message.map((line) => h("p", line)),
      ),
    ),
  );
}

function showChoices(main) {
  const choice = ({ name, note, query }) => [
    link(pathText(name), location.pathname, query),
    " ",
    h("span.muted", note),
  ];
  main.append(
    h("section.heading", h("div", h("h1", `Which “${data.text}”?`), h("p.muted", "Several have that name."))),
    h("section.card.padded", list(data.choices, choice, 50)),
  );
}

const box = h("input", {
  type: "search",
  name: "q",
  required: true,
  placeholder: "Search symbols  ( / )",
  "aria-label": "Search symbols",
  value: data.search?.query,
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  box.focus();
});

const main = shell(
  h("span.muted", data.repository),
  tabs(
    "Views",
    [data.view === "report", "Change", "/"],
    [data.view === "modules", "Modules", "/modules"],
    [data.view.startsWith("process"), "Processes", "/processes"],
  ),
  h("form", { action: "/search", role: "search" }, box),
);
const views = {
  report: showChange,
  impact: showSymbol,
  search: showSearch,
  modules: showModules,
  processes: showProcesses,
  process: showFlow,
  source: showSource,
  choices: showChoices,
  problem: showProblem,
};
views[data.view](main, data);
