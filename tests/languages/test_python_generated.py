"""Which missing Python modules a build supplies."""

from fnmatch import fnmatch

import pytest

from gate.languages.generated import Missing
from gate.languages.python.language import LANGUAGE


class Files:
    def __init__(self, files):
        self.memo = {}
        self.paths = {"src/lens/__init__.py": "", **files}

    def text(self, path):
        return self.paths.get(path, "")

    def ignored(self, paths):
        return {path for path in paths for rule in self.text(".gitignore").split() if fnmatch(path, f"*{rule}")}


def is_generated(name, files, was=None):
    missing = Missing(f"lens.{name}", "src/lens/use.py", True, "", (f"src/lens/{name.replace('.', '/')}.py",), was)
    return LANGUAGE.is_generated(missing, Files(files))


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("_core", {"pyproject.toml": '[tool.maturin]\nmodule-name = "lens._core"'}),
        ("_core.blur", {"pyproject.toml": '[tool.maturin]\nmodule-name = "lens._core"'}),
        ("lens", {"pyproject.toml": "[tool.maturin]", "Cargo.toml": '[package]\nname = "lens"'}),
        ("_core", {"pyproject.toml": '[[tool.setuptools-rust.ext-modules]]\ntarget = "lens._core"'}),
        ("_core", {"pyproject.toml": '[tool.setuptools]\next-modules = [{name = "lens._core"}]'}),
        ("_core", {"setup.py": 'Pybind11Extension(\n    "lens._core", ["a.cpp"])'}),
        ("_core", {"setup.py": 'Extension(sources=glob("*.c"), name="lens._core")'}),
        ("_core", {"src/lens/core_build.py": 'ffi.set_source("lens._core", None)'}),
        ("_core", {"src/lens/_core.pyx": ""}),
        ("_core", {"src/lens/_core.cpython-312-darwin.so": ""}),
        ("_core", {"meson.build": "py.extension_module(\n'_core', 'a.c')"}),
        ("_core", {"CMakeLists.txt": "nanobind_add_module(_core a.cpp)"}),
        ("_core", {"cpp/a.cpp": "PYBIND11_MODULE(_core, m) {}"}),
        ("_core", {"c/a.c": "PyMODINIT_FUNC PyInit__core(void) {}"}),
        ("_core", {"rust/lib.rs": "#[pymodule]\nfn _core(m: &Module) {}"}),
        ("_core", {"swig/core.i": "%module core"}),
        ("_core", {".gitignore": "*/_core.*.so"}),
        ("_version", {"pyproject.toml": '[tool.setuptools_scm]\nversion_file = "src/lens/_version.py"'}),
        ("_version", {"pyproject.toml": '[tool.hatch.build.hooks.vcs]\nversion-file = "src/lens/_version.py"'}),
        ("_version", {"pyproject.toml": '[tool.pdm.version]\nwrite_to = "lens/_version.py"'}),
        ("_version", {"setup.py": 'setup(use_scm_version={"write_to": "src/lens/_version.py"})'}),
        ("_version", {"src/lens/_version.py.in": ""}),
        ("gen.my_shop_pb2", {"proto/my-shop.proto": ""}),
        ("shop_grpc", {"proto/shop.proto": "service Shop {}"}),
        ("ui_main", {"forms/main.ui": ""}),
    ],
)
def test_a_build_excuses_the_module_that_it_names_and_no_other(name, files):
    assert is_generated(name, files)
    assert not is_generated("other", files)


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "*.so"},
        {"setup.py": '# Extension("lens._core", ["a.c"])'},
        {"setup.py": 'Extension("other._core", ["a.c"])'},
        {"tool/setup.py": 'Extension("lens._core", ["a.c"])'},
        {"pyproject.toml": "[tool.maturin"},
        {"a.cpp": "PYBIND11_MODULE(_core_v2, m) {}"},
    ],
)
def test_no_evidence(files):
    assert not is_generated("_core", files)


def test_an_extension_stands_for_a_deleted_module_only_in_its_own_package():
    build = "pybind11_add_module(_core a.cpp)\ninstall(TARGETS _core DESTINATION {})"
    assert is_generated("_core", {"CMakeLists.txt": build.format("lens")}, was="src/lens/_core.py")
    assert not is_generated("_core", {"CMakeLists.txt": build.format("prism")}, was="src/lens/_core.py")
