// The list of processes.
import { h } from "../../report/page/dom.js";
import { link, place } from "../../report/page/page.js";
import { urlState } from "../../report/page/state.js";
import { table } from "../../report/page/table.js";
import { number, plural } from "../../report/page/words.js";

export function showProcesses(main, { processes }) {
  const inferred = processes.filter((one) => one.kind === "inferred").length;
  const state = urlState({ text: "", sort: "" }, update);
  const columns = [
    { title: "Process", by: (one) => one.name, cell: (one) => link(one.name, "/process", { entry: one.entry }) },
    { title: "Kind", by: (one) => one.kind, cell: (one) => one.kind },
    { title: "Entry point", by: (one) => one.path, cell: (one) => place(one.path, one.line) },
    { title: "Steps", by: (one) => one.step_count, cell: (one) => number(one.step_count) },
    {
      title: "Modules",
      by: (one) => one.modules.length,
      cell: (one) => h("span", { title: one.modules.join(", ") }, one.modules.length),
    },
  ];
  const listed = table("Processes", columns, { state });
  const box = h("input", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter by name",
    oninput: () => state.set({ text: box.value }),
  });
  function update({ text }) {
    if (box.value !== text) box.value = text;
    listed.show(
      processes.filter((one) =>
        `${one.name} ${one.entry} ${one.kind}`.toLowerCase().includes(text.trim().toLowerCase()),
      ),
    );
  }
  const others = inferred > 0 && `, and ${number(inferred)} inferred`;
  const about = [
    "A process is an entry point, such as a route or a command, and all that it calls.",
    inferred > 0 && " An inferred one starts at a public function that nothing calls, and risk does not count it.",
  ];
  main.append(
    h(
      "section.heading",
      h("div", h("h1", plural(processes.length - inferred, "process", "processes"), others), h("p.muted", about)),
      box,
    ),
    listed.element,
  );
  update(state.get());
}
