"""Python: which files it has. `language.py` says how they are read.

`cart.py` is source, `test_cart.py` a test, and `pyproject.toml` configuration.
"""

from gate.languages.family import Family, TemplateRule, TestSigns

_PAGES = (".html", ".htm", ".djhtml")
_JINJA = (".j2", ".jinja", ".jinja2")
_TAG = rb"\{%[-+]?\s*[a-z]"
_ONLY_VALUES = rb"(?s)\A(?!.*\{\{-? ?(?:[#>.$]|end\b)).*\{\{ [a-z_]+ \}\}"
"""`{{ name }}`, and nothing of Handlebars' or Go's. That is enough in a folder such as `email-templates/`."""
_IN_TEMPLATES = r"(^|/)(templates|jinja2)/"

FAMILY = Family(
    name="python",
    sources={".py": "python", ".pyw": "python", ".pyi": "stub"},
    configs={r"pyproject\.toml": "pyproject", r"setup\.cfg": "setup.cfg"},
    templates=(
        TemplateRule(_PAGES, "jinja", _TAG),
        TemplateRule(_PAGES, "jinja", path=_IN_TEMPLATES),
        TemplateRule(_PAGES, "jinja", _ONLY_VALUES, path=r"[-_]templates/(?!.*\.component\.)"),
        TemplateRule(tuple([page + ending for page in _PAGES for ending in _JINJA]), "jinja"),
        TemplateRule(_JINJA, "jinja text"),
        TemplateRule((".txt", ".xml", ".md"), "jinja text", _TAG + rb"|\{\{ ?[a-z_]+[ .|}]", path=_IN_TEMPLATES),
    ),
    tests=r"(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$",
    interpreters=dict.fromkeys(("python", "pythonw", "pypy", "ipython", "micropython", "uv", "pipx"), "python"),
    special_methods=r"__\w+__",
    test_signs=TestSigns(
        frameworks=r"pytest|unittest|django\.test|hypothesis|playwright",
        tools=r"(noxfile|conftest)\.\w+",
        blocks=r"def (_?test(_\w+)?|load_tests)\(",
        conditions=r"""PYTEST_|["'](py)?test["'] in sys\.""",
    ),
)
