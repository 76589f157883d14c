"""What Maven and Gradle hand to JUnit, in Java and in Kotlin.

`CartTest.kt` is run by its name, as `CartTest.java` is.
"""

from gate.languages.java.runner import JavaRunner


class JvmRunner(JavaRunner):
    test_files = JavaRunner.test_files.replace(r"\.java$", r"\.(java|kt)$")


RUNNER = JvmRunner()
