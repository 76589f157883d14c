"""TypeScript and JavaScript: which files it has. `language.py` says how they are read."""

from gate.languages.family import ContentRule, Family

_SCRIPT = dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), "javascript")
_TYPED = dict.fromkeys((".ts", ".mts", ".cts"), "typescript")


FAMILY = Family(
    name="typescript",
    sources={**_SCRIPT, **_TYPED, ".tsx": "tsx"},
    configs={
        r"[tj]sconfig.*\.jsonc?": "tsconfig",
        r"package\.json": "package.json",
        r"lerna\.json": "lerna.json",
        r"pnpm-workspace\.yaml|\.yarnrc\.yml": "workspace.yaml",
        r"\.npmrc": "npmrc",
    },
    configs_by_content=(
        # A tsconfig.json may extend a JSON file of any name. ESLint's and Renovate's files have `extends` too.
        ContentRule(
            (".json", ".jsonc"),
            rb""""compilerOptions"\s*:|"extends"\s*:\s*\[?\s*"(?!eslint|plugin:|config:)""",
            "tsconfig",
        ),
    ),
    tests=r"[._-](test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?$|(^|/)(spec|e2e|__mocks__|runtime-tests|test\.[cm]?[jt]s)(/|$)",
    interpreters={
        **dict.fromkeys(("node", "nodejs", "zx", "babel-node"), "javascript"),
        **dict.fromkeys(("deno", "bun", "tsx", "ts-node", "ts-node-esm", "ts-node-script", "vite-node"), "typescript"),
    },
)
