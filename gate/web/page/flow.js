// One process: its calls as a tree, a panel on the selected step, and a table of all steps.
import { badge, button, facts, group, h } from "../../report/page/dom.js";
import { link, moduleText, place } from "../../report/page/page.js";
import { sidePanel } from "../../report/page/panel.js";
import { skipTo } from "../../report/page/shell.js";
import { urlState } from "../../report/page/state.js";
import { table } from "../../report/page/table.js";
import { nameOf, pathOf, plural } from "../../report/page/words.js";
import { flowTree } from "./flow_tree.js";
import { moduleLink } from "./links.js";

export function showFlow(main, { flow }) {
  const { steps } = flow;
  const state = urlState({ select: "" }, update);
  const pick = (id) => button(nameOf(id), () => state.set({ select: id }));
  const call = (step) => step.via && [place(pathOf(step.via), step.call_line), step.dispatch && " by dispatch"];
  const listed = table("Steps", [
    { title: "Hop", cell: (step) => step.depth },
    { title: "Step", cell: (step) => pick(step.id) },
    { title: "Called by", cell: (step) => step.via && nameOf(step.via) },
    { title: "Call", cell: call },
    { title: "Module", cell: (step) => moduleText(step.module) },
  ]);
  const stage = h("div.stage");
  const aside = sidePanel();
  const legend = h(
    "ul.legend",
    h("li", "Calls run left to right, and down in source order."),
    h("li", "+12: steps that unfold when it is selected"),
    h("li", h("i.glyph.dashes"), "by dispatch"),
  );
  main.append(
    h(
      "section.heading",
      h(
        "div",
        h("h1", badge(flow.kind), " ", flow.name),
        h(
          "p.muted",
          place(flow.path, flow.line),
          ` · ${plural(steps.length, "step")} in ${plural(flow.modules.length, "module")}`,
        ),
      ),
    ),
    h("div.split", h("section.card", stage, legend), aside.element, listed.element),
  );
  const draw = flowTree(stage, steps, (select) => select && state.set({ select }));
  listed.show(steps);
  skipTo(listed.element);

  function update({ select }) {
    const step = steps.find((each) => each.id === select) ?? steps[0];
    draw(select);
    listed.mark(step);
    aside.show(
      select,
      select && button("← Start of the flow", () => state.set({ select: "" }), "button.link.back"),
      h("h2", nameOf(step.id)),
      facts([
        ["Defined at", place(step.path, step.line)],
        ["Called by", step.via && pick(step.via)],
        ["Call", call(step)],
        ["Module", moduleLink(step.module)],
      ]),
      group(
        "Next steps",
        steps.filter((each) => each.via === step.id),
        (each) => pick(each.id),
        12,
      ),
      h(
        "p.actions",
        link("What depends on it", "/symbol", { id: step.id }),
        link("What it depends on", "/symbol", { id: step.id, direction: "downstream" }),
      ),
    );
  }
  update(state.get());
}
