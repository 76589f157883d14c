"""Kotlin: which files it has. They join Java's family, so that each language can refer to the other.

`src/main/kotlin/Cart.kt` is source, and `src/commonTest/kotlin/CartTest.kt` a test.
"""

from gate.languages.family import Family, TestSigns

FAMILY = Family(
    name="java",
    folder="kotlin",
    sources={".kt": "kotlin"},
    configs={},
    tests=r"(^|/)src/(\w+Test|testFixtures|it)/",
    other_names=("kotlin",),
    test_signs=TestSigns(
        frameworks=r"kotlin\.test|io\.kotest|io\.mockk",
        never_shipped=r"(^|/)src/(test|\w+Test|testFixtures|it)/kotlin/",
    ),
)
