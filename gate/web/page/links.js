// Links to the explorer's views of a symbol and a module.
import { link, moduleText } from "../../report/page/page.js";
import { nameOf } from "../../report/page/words.js";

export const symbolLink = (id) => link(nameOf(id), "/symbol", { id });
export const moduleLink = (name) => link(moduleText(name), "/modules", {}, `#${new URLSearchParams({ select: name })}`);
