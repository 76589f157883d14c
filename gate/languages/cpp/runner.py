"""Which C and C++ files are test programs, beside those that use a macro such as `TEST(...)`.

`cart_test.cc` is one by its name, and `tests/cart.c` if it has a `main`. A header never is.
"""

from gate.languages.runner import Runner


class CppRunner(Runner):
    test_files = r"(^|[/_-])(unit)?tests?([_-][^/]*)?\.(c|cc|cpp|cxx)$"
    test_functions = "main"
    never_run = r"\.h\w*$"


RUNNER = CppRunner()
