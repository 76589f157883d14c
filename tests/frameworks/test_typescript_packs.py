"""The forms in which a configuration spells an alias, a folder names a component, and code loads many files."""

import pytest

from gate.resolve.link import link
from tests.resolve.world import World


def imported(files, path):
    world = World(files)
    return sorted(edge.target for edge in link(world.resolver, path, world.facts[path]).edges if edge.kind == "IMPORTS")


@pytest.mark.parametrize(
    ("config", "text"),
    [
        ("vite.config.ts", "export default { resolve: { alias: { '@': '/src' } } }"),
        ("vite.config.mts", "export default { resolve: { 'alias': { '@/': `${resolve(__dirname, 'src')}/` } } }"),
        ("vite.config.js", "export default { alias: [{ find: '@', replacement: join(process.cwd(), 'src') }] }"),
        ("vite.config.js", r"export default { alias: [{ find: /^@\/(.*)$/, replacement: __dirname + '/src/$1' }] }"),
        ("vitest.config.js", r"export default { alias: [{ find: /^@\//, replacement: './src/' }] }"),
        ("astro.config.mjs", "const src = new URL('src', import.meta.url).pathname; f({ alias: { '@': src } })"),
        ("vite.config.js", "const dir = dirname(fileURLToPath(import.meta.url)); f({ alias: { '@': `${dir}/src` } })"),
        ("config/webpack/webpack.dev.js", "f({ alias: { '@': [fromRoot('gone'), resolve(__dirname, '../../src')] } })"),
        ("next.config.js", "module.exports = { webpack(c) { c.resolve.alias['@'] = join(__dirname, 'src') } }"),
        ("craco.config.js", "f((c) => { c.resolve.alias = { ...c.resolve.alias, '@': resolve('src') } })"),
        ("webpack.chain.js", "config.resolve.alias.set('a', 'b').set('@', resolve('src'))"),
        ("vue.config.js", "module.exports = {}"),
        ("jest.config.js", "module.exports = { moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1' } }"),
        ("nuxt.config.ts", "export default defineNuxtConfig({ srcDir: 'src/' })"),
    ],
)  # fmt: skip
def test_an_alias_holds_in_its_own_project_alone(config, text):
    files = {f"web/{config}": text, "web/src/tax.js": "", "web/src/a.js": "import '@/tax'", "b.js": "import '@/tax'"}
    assert (imported(files, "web/src/a.js"), imported(files, "b.js")) == (["web/src/tax.js"], [])


@pytest.mark.parametrize(
    "text",
    [
        "f({ alias: null, dirs: 1 }); alias; x.alias.set(); x.alias.y = 1; x.alias[0]",
        "const a = b, b = a; f({ alias: { '@': a, [k]: './src', '': './src' } })",
        "f({ alias: [1, {}, { find: /(a|b)+/, replacement: './src' }, { find: '@' }] })",
        "// alias: { '@': './src' }\nf('alias', `alias`)",
    ],
)
def test_an_alias_that_cannot_be_worked_out_leads_nowhere(text):
    assert imported({"vite.config.js": text, "src/tax.js": "", "a.js": "import '@/tax'"}, "a.js") == []


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import.meta.glob('./parts/**/*.{js,vue}')", "a.js b.vue deep/c.js"),
        ("import.meta.glob(['./parts/*', '!./parts/*.vue'])", "a.js"),
        (r"require.context('./parts', false, /\.(jsx?|vue)$/)", "a.js b.vue"),
        (r"require.context('./parts/', true, /^\.\/.*\.js$/)", "a.js deep/c.js"),
        ("import(`./parts/${name}.vue`)", "b.vue"),
        ("fork(path.join(__dirname, 'parts', 'a.js'))", "a.js"),
        ("jest.requireActual('./parts/a')", "a.js"),
        ("import(`./${name}`); new Worker('./parts/a.js'); import.meta.glob('./[{'); import.meta.glob(all)", ""),
    ],
)
def test_the_files_that_a_call_loads(source, names):
    parts = {f"[id]/parts/{name}": "" for name in ("a.js", "b.vue", "deep/c.js")}
    found = imported({"[id]/main.js": source, **parts}, "[id]/main.js")
    assert found == [f"[id]/parts/{name}" for name in names.split()]


def test_a_function_that_is_called_on_the_spot_may_return_a_call_without_arguments():
    assert World({"a.js": "function run() {}\n(function (a) { return «run»() })(1)"}).targets() == ["a.js::run"]


def test_the_names_that_nuxt_imports():
    components = {
        "BaseFooButton": "components/base/foo/Button.vue",
        "BaseFooBar": "components/base/foo/FooBar.vue",
        "LazyUserCard": "components/user-card/index.vue",
        "IconTMDB": "components/icon/IconTMDB.vue",
        "Chart": "components/global/chart.client.vue",
        "ShopCart": "layers/shop/components/(parts)/ShopCart.vue",
    }
    tags = "".join(f"<«{name}» />" for name in components)
    files = {
        "nuxt.config.ts": "export default {}",
        "composables/use-tax.ts": "export default () => 1",
        "composables/deep/hidden.ts": "export const hidden = 1",
        "utils/a.ts": "export const log = () => 1",
        "server/utils/a.ts": "export const log = () => 1",
        "server/api/b.ts": "«log»()",
        "app.vue": f"<script setup>«useTax»(); «log»(); «hidden»</script><template>{tags}</template>",
    }
    assert World(files | dict.fromkeys(components.values(), "")).targets() == [
        "server/utils/a.ts::log",
        "composables/use-tax.ts::default",
        "utils/a.ts::log",
        "absent",
        *components.values(),
    ]
    files = {"components/base/Icon.vue": "", "app.vue": "<template><«Icon» /></template>"}
    configs = ["export default {}", "export default { components: [{ path: '~/components', pathPrefix: false }] }"]
    found = [World(files | {"nuxt.config.ts": config}).targets() for config in configs]
    assert found == [["absent"], ["components/base/Icon.vue"]]
