"""TypeScript and JavaScript: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

_SCRIPT = dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), "javascript")
_TYPED = dict.fromkeys((".ts", ".mts", ".cts"), "typescript")

_PRESET_WORDS = (
    "base|preset|shared|common|default|defaults|strict|strictest|recommended|compiler|options|paths|alias|aliases|ts|"
    "typescript|lib|library|app|node|next|nextjs|nest|nestjs|react|remix|expo|native|vue|nuxt|svelte|astro|solid|"
    "angular|vite|bun|bundler|browser|dom|web|server|worker|esm|cjs|build|internal|frontend|backend"
)
PRESET_NAME = rf"(?:.*[._-])?(?:(?:{_PRESET_WORDS})\d*(?:[._-].*)?|[tj]sconfig.*)\.jsonc?"
"""The names of JSON files that a tsconfig.json may extend, such as `react-library.json`. Their content decides."""

FAMILY = Family(
    name="typescript",
    sources={**_SCRIPT, **_TYPED, ".tsx": "tsx"},
    configs={
        r"[tj]sconfig.*\.jsonc?": "tsconfig",
        r"package\.json": "package.json",
        r"lerna\.json": "lerna.json",
        r"pnpm-workspace\.yaml|\.yarnrc\.yml": "workspace.yaml",
        r"\.npmrc": "npmrc",
        PRESET_NAME: "preset",
    },
    tests=r"[._-](test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?$|(^|/)(spec|e2e|__mocks__|runtime-tests|test\.[cm]?[jt]s)(/|$)",
    interpreters={
        **dict.fromkeys(("node", "nodejs", "zx", "babel-node"), "javascript"),
        **dict.fromkeys(("deno", "bun", "tsx", "ts-node", "ts-node-esm", "ts-node-script", "vite-node"), "typescript"),
    },
)
