"""Which missing headers and names a C or C++ build supplies."""

import pytest

from gate.languages import language_of
from gate.languages.generated import Missing


class Files:
    def __init__(self, files):
        self.paths = files

    def text(self, path):
        return self.paths.get(path, "")


def is_generated(name, files, is_module):
    return language_of("cpp").is_generated(Missing(name, "src/main.cc", is_module, "", (), None), Files(files))


@pytest.mark.parametrize(
    ("header", "path", "text", "expected"),
    [
        ("lib/config.h", "cmake/config.h.in", "", True),
        ("config.h", "other.h.in", "", False),
        ("shop.grpc.pb.h", "api/shop.proto", "", True),
        ("cart.pb.h", "api/shop.proto", "", False),
        ("calc.tab.h", "calc.y", "", True),
        ("y.tab.h", "calc.y", "", True),
        ("ui_window.h", "forms/window.ui", "", True),
        ("main.moc", "src/main.cpp", "", True),
        ("moc_window.cpp", "window.h", "", True),
        ("monster_generated.h", "monster.fbs", "", True),
        ("version.h", "CMakeLists.txt", 'configure_file(v.txt "${OUT}/version.h" @ONLY)', True),
        ("version.h", "CMakeLists.txt", "configure_file(version.h copy.h COPYONLY)", False),
        ("version.h", "CMakeLists.txt", "# configure_file(v.txt version.h)", False),
        ("version.h", "CMakeLists.txt", "add_library(shop version.h)", False),
        ("ops.h", "CMakeLists.txt", "add_custom_command(OUTPUT ops.c ops.h COMMAND gen)", True),
        ("ops.h", "CMakeLists.txt", "add_custom_command(OUTPUT ops.c DEPENDS ops.h)", False),
        ("shop_export.h", "CMakeLists.txt", "generate_export_header(Shop)", True),
        ("config.h", "configure.ac", "AC_CONFIG_HEADERS([config.h])", True),
        ("config.h", "meson.build", "configure_file(output: 'config.h', configuration: c)", True),
        ("ops.h", "Makefile", "ops.h: ops.txt\n\t./gen > $@\n", True),
        ("ops.h", "Makefile", "main.o: ops.h\n\tcc -c main.c\n", False),
    ],
)
def test_headers(header, path, text, expected):
    assert is_generated(header, {path: text}, is_module=True) == expected


PROTO = 'syntax = "proto3"; message Cart { message Line {} int32 total = 1; }'


@pytest.mark.parametrize(
    ("name", "source", "path", "text", "expected"),
    [
        ("MAJOR", '#include "version.h"', "version.h.in", "#define MAJOR @MAJOR@", True),
        ("MINOR", '#include "version.h"', "version.h.in", "#define MAJOR @MAJOR@ // MINOR", False),
        ("MAJOR", "", "version.h.in", "#define MAJOR @MAJOR@", False),
        ("Cart_Line", '#include "shop.pb.h"', "shop.proto", PROTO, True),
        ("set_total", '#include "shop.pb.h"', "shop.proto", PROTO, True),
        ("set_price", '#include "shop.pb.h"', "shop.proto", PROTO, False),
        ("Cart", "", "shop.proto", PROTO, False),
        ("yylex", "", "scan.l", "%%", True),
        ("sqlparse", "", "sql.y", "%define api.prefix {sql}", True),
        ("yyparse", "", "sql.y", "%define api.prefix {sql}", False),
        ("yyerror", "", "sql.y", "%%\nvoid yyerror(const char *s)\n{\n}", True),
        ("yyerror", "", "sql.y", "void yyerror(const char *s);\n%%", False),
        ("version", "", "version.c.in", 'const char *version = "@V@";', True),
        ("done", "", "src/main.h", "class A { signals: void done(); public: void run(); };", True),
        ("run", "", "src/main.h", "class A { signals: void done(); public: void run(); };", False),
    ],
)
def test_names(name, source, path, text, expected):
    assert is_generated(name, {"src/main.cc": source, path: text}, is_module=False) == expected


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("sum.S", ".globl checksum\nchecksum: ret\n", True),
        ("sum.S", "  call checksum\n", False),
        ("lib.rs", '#[no_mangle]\npub extern "C" fn checksum() {}\n', True),
        ("lib.rs", "pub fn checksum() {}\n", False),
        ("sum.go", "//export checksum\nfunc checksum() {}\n", True),
    ],
)
def test_another_language_defines_only_what_still_has_a_prototype(path, text, expected):
    assert is_generated("checksum", {path: text, "sum.h": "int checksum(void);\n"}, is_module=False) == expected
    assert not is_generated("checksum", {path: text}, is_module=False)
