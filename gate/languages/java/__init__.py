"""Java: which files it has. `language.py` says how they are read.

`src/main/java/Cart.java` is source, and `src/integrationTest/java/CartIT.java` a test.
"""

from gate.languages.family import Family, TestSigns

FAMILY = Family(
    name="java",
    sources={".java": "java"},
    configs={},
    tests=r"(^|/)src/(\w+Test|testFixtures|it)/",
    test_signs=TestSigns(
        frameworks=r"org\.junit|org\.testng|org\.mockito",
        never_shipped=r"(^|/)src/(test|\w+Test|testFixtures|it)/java/",
    ),
)
