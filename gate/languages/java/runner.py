"""What Maven and Gradle hand to JUnit.

`CartTest.java` is run by its name, and `Checks.java` if it has a method such as `shouldAddTax`.
"""

from gate.languages.runner import Runner


class JavaRunner(Runner):
    test_files = r"(^|/)Test\w*\.java$|(Tests?|TestCase|IT|Spec)\.java$"
    test_functions = r"(test|should).*"


RUNNER = JavaRunner()
