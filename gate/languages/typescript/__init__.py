"""TypeScript and JavaScript: which files it has. `language.py` says how they are read.

`cart.ts` is source, `cart.spec.ts` a test, and `tsconfig.json` configuration.
"""

from gate.languages.family import ContentRule, Family, TemplateRule, TestSigns

_SCRIPT = dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), "javascript")
_TYPED = dict.fromkeys((".ts", ".mts", ".cts"), "typescript")
COMPONENT_DIALECTS = ("vue", "svelte", "astro")
_SIGNS_OF_ANGULAR = (
    rb'\[(?<=\s\[)\(?[\w.-]+\)?\]="',
    rb'\((?<=\s\()[\w.]+\)="',
    rb'\*ng\w+="',
    rb"@(?:if|for|switch) \([^\n]*\{",
    rb"<ng-(?:co|te)",
)
"""Each starts with a fixed character, for which a search is many times faster than for a choice among them."""
_TEST_RUNNERS = "jest|vitest|vite|playwright|cypress|karma|wdio|mocha|ava|jasmine|protractor|nightwatch|web-test-runner"

FAMILY = Family(
    name="typescript",
    sources={**_SCRIPT, **_TYPED, ".tsx": "tsx", **{f".{name}": name for name in COMPONENT_DIALECTS}},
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
    templates=(
        TemplateRule((".component.html",), "angular", rb"^"),
        *[TemplateRule((".html",), "angular", sign) for sign in _SIGNS_OF_ANGULAR],
        TemplateRule((".html",), "angular", rb"\{\{|<app-", path=r"(^|/)src/app/(?!.*\btemplates/)"),
    ),
    tests=r"[._-](test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?$|(^|/)(spec|e2e|__mocks__|test\.[cm]?[jt]s)(/|$)",
    interpreters={
        **dict.fromkeys(("node", "nodejs", "zx", "babel-node"), "javascript"),
        **dict.fromkeys(("deno", "bun", "tsx", "ts-node", "ts-node-esm", "ts-node-script", "vite-node"), "typescript"),
    },
    other_names=("javascript",),
    installed_folders=("node_modules",),
    special_methods=r"\[Symbol\..*",
    test_signs=TestSigns(
        frameworks="playwright|vitest|mocha|chai|sinon|supertest|node:test|bun:test|@jest|@playwright/test"
        "|@testing-library|@storybook",
        tools=rf"\.?({_TEST_RUNNERS})(rc|[._-][^/]*)?\.\w+|(gulpfile|gruntfile)\.\w+",  # vitest.config.ts, .mocharc.js
        conditions=r"import\.meta\.vitest|JEST_WORKER_ID|\bVITEST\b",
    ),
)
