// The tables of what changed: code, schemas and dependencies, with the harmless changes folded into one line.
import { badge, h, list, prose } from "./dom.js";
import { nameText, pathText, place } from "./page.js";
import { table } from "./table.js";
import { groupBy, number, ownName, plural, sum } from "./words.js";

const TITLES = { dependency: "Changed dependencies", schema: "Changed schemas and columns", code: "Changed symbols" };

/** The table with the riskiest change comes first. */
export function changeTables(data) {
  if (data.view !== "report") return [];
  const shown = data.origins.filter((one) => !one.harmless && !one.test);
  const folded = (summary, title, origins) =>
    origins.length > 0 && h("details.card.padded.harmless", h("summary", summary), changeTable(title, origins));
  const tests = data.origins.filter((one) => one.test);
  return [
    [...groupBy(shown, (one) => one.subject)].map(([subject, found]) => changeTable(TITLES[subject], found)),
    shown.length > 0 && h("p.hint.key", data.key),
    folded(
      prose(data.harmless ?? ""),
      "Harmless changes",
      data.origins.filter((one) => one.harmless),
    ),
    folded(`${plural(tests.length, "changed symbol")} in tests`, "Changed tests", tests),
  ];
}

export const placeOfChange = (one) =>
  one.gone
    ? h("span.place", pathText(one.path, one.line), " ", h("span.nowrap", "at the base"))
    : place(one.path, one.line);

export const membersOf = ({ members = [] }) =>
  members.length > 0 && h("details", h("summary.muted", "What went with it"), list(members, ownName, 12));

/** `8, with 31 members`, which add up to the number in the verdict. */
export function countOf(origins) {
  const folded = sum(origins.map((one) => one.members?.length ?? 0));
  return number(origins.length) + (folded ? `, with ${plural(folded, "member")}` : "");
}

function changeTable(title, origins) {
  const change = (one) => [
    prose(one.what),
    one.level && h("div.muted", prose(one.level)),
    one.signatures.map(([label, text]) => h("div.source", `${label} ${text}`)),
    membersOf(one),
  ];
  const radius = (one) => [
    one.test ? "test code" : one.radius,
    one.possible &&
      h(
        "details",
        h("summary.muted", one.possible),
        list(one.possibleCallers, (caller) => place(caller.path, caller.line)),
      ),
  ];
  const columns = [
    { title: "Risk", kind: "word", cell: (one) => badge(one.risk) },
    { title: "Symbol", kind: "wide", cell: (one) => [h("b", nameText(one.id)), h("div", placeOfChange(one))] },
    { title: "Change", cell: change },
    { title: "Radius", kind: "name", cell: radius },
  ];
  const listed = table(title, columns, { pageSize: 10 });
  listed.show(origins, countOf(origins));
  return listed.element;
}
