"""TypeScript and JavaScript: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

_SCRIPT = dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), "javascript")
_TYPED = dict.fromkeys((".ts", ".mts", ".cts"), "typescript")

FAMILY = Family(
    name="typescript",
    sources={**_SCRIPT, **_TYPED, ".tsx": "tsx"},
    configs={r"[tj]sconfig.*\.json": "tsconfig", r"package\.json": "package.json"},
    tests=r"[._-](test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?$|(^|/)(spec|e2e|__mocks__|runtime-tests|test\.[cm]?[jt]s)(/|$)",
    interpreters={
        **dict.fromkeys(("node", "nodejs", "zx", "babel-node"), "javascript"),
        **dict.fromkeys(("deno", "bun", "tsx", "ts-node", "ts-node-esm", "ts-node-script", "vite-node"), "typescript"),
    },
)
