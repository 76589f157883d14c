"""Java: which files it has. `language.py` says how they are read.

`src/main/java/Cart.java` is source, and `src/integrationTest/java/CartIT.java` a test.
"""

from gate.languages.family import Family, TemplateRule, TestSigns

FAMILY = Family(
    name="java",
    sources={".java": "java"},
    configs={r"lombok\.config": "lombok.config"},
    templates=(TemplateRule((".html",), "thymeleaf", rb"""xmlns:th=|\s(?:th:|data-th-)[a-z]+=["']"""),),
    tests=r"(^|/)src/(\w+Test|testFixtures|it)/",
    test_signs=TestSigns(
        frameworks=r"org\.junit|org\.testng|org\.mockito",
        never_shipped=r"(^|/)src/(test|\w+Test|testFixtures|it)/java/",
    ),
)
