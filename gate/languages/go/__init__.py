"""Go: which files it has. This folder is the compact example of a language.

`cart.go` is source, `cart_test.go` a test, and `go.mod` configuration.

`language.py` is the entry. `extractor.py` lists the modules that turn one file into facts, and `Go.semantics` those
that tell the resolver what the facts mean across files. `names.py` has the words that the two halves share.
"""

from gate.languages.family import Family, TemplateRule, TestSigns

_ACTION = rb"""\{\{-? *(?:\.[A-Za-z }]|(?:define|template|block) +"|(?:range|with|if) +[.$]|end *-?\}\})"""

FAMILY = Family(
    name="go",
    sources={".go": "go"},
    configs={r"go\.mod": "go.mod", r"go\.work": "go.work"},
    templates=(
        TemplateRule((".html", ".htm"), "template", _ACTION),
        TemplateRule((".gohtml",), "template"),
        TemplateRule((".tmpl", ".tpl"), "template text", _ACTION),
        TemplateRule((".gotmpl",), "template text"),
    ),
    tests=r"_test\.go$",
    test_signs=TestSigns(frameworks="testing", never_shipped=r"_test\.go$"),
)
