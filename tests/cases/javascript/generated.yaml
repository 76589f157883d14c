
- name: javascript/ignored-module-that-is-imported-with-its-ending
  why: The import says that the generated client is TypeScript, and git ignores that file.
  base:
    .gitignore: "src/client.ts\n"
    src/home.jsx: "export const Home = () => null;\n"
  head:
    src/tides.jsx: |
      import { Client } from "./client.ts";
      import { Chart } from "./chart.ts";
  broken: {src/tides.jsx:2: missing-module}
