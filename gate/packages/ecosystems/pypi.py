"""Python's packages: pip, pip-tools, setuptools, uv, Poetry, PDM and Pipenv.

`PyYAML==6.0.1` in requirements.txt is Requirement("PyYAML", "==6.0.1"), and code imports it as `yaml`.
"""

from __future__ import annotations

import ast
import configparser
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from packaging import requirements
from packaging.utils import canonicalize_name

from gate.packages import versions
from gate.packages.configs import dig, strings
from gate.packages.ecosystem import (
    Ecosystem,
    Files,
    ImportNames,
    Requirement,
    Unreadable,
    entries,
    locked_in_toml,
    parse_json,
    parse_toml,
)
from gate.packages.paths import folder_of, folders_above
from gate.regex import lazy

_MODULES = {
    "attrs": "attr attrs", "beautifulsoup4": "bs4", "biopython": "Bio", "dnspython": "dns", "gitpython": "git",
    "djangorestframework": "rest_framework", "djangorestframework-simplejwt": "rest_framework_simplejwt",
    "django-filter": "django_filters", "django-cors-headers": "corsheaders", "grpcio": "grpc", "grpcio-tools":
    "grpc_tools", "google-api-python-client": "googleapiclient", "ipython": "IPython", "msgpack-python": "msgpack",
    "mysqlclient": "MySQLdb", "mysql-connector-python": "mysql.connector", "opencv-python": "cv2",
    "opencv-python-headless": "cv2", "opencv-contrib-python": "cv2", "pillow": "PIL", "protobuf": "google.protobuf",
    "pycryptodome": "Crypto", "pycryptodomex": "Cryptodome", "pygithub": "github", "pyjwt": "jwt", "pymongo":
    "pymongo bson gridfs", "pymupdf": "fitz pymupdf", "pynacl": "nacl", "pyopenssl": "OpenSSL", "pyserial": "serial",
    "pyyaml": "yaml", "pyzmq": "zmq", "scikit-image": "skimage", "scikit-learn": "sklearn", "setuptools":
    "setuptools pkg_resources", "websocket-client": "websocket", "argon2-cffi": "argon2", "apache-airflow": "airflow",
    "opentelemetry-api": "opentelemetry", "faiss-cpu": "faiss", "pywin32": "win32api win32com win32con pywintypes",
}  # fmt: skip
"""The distributions whose modules do not follow from their names."""
_AFFIXES = lazy(r"^(?:python3?-|django-|py-?)|(?:-binary|-python|-?py|-cli|-client|-sdk|-?\d)$")
_OPTIONS = lazy(r"\s--?[a-z].*|(?:^|\s)#.*")
_LOCATION = lazy(r"-|\.|/|\$|[\w+]+:|[\w./-]+\.(?:whl|zip|gz)$|[\w.-]+/")
_EGG = lazy(r"(\S+)#egg=([\w.-]+)")
_ASKED_FOR_DIRECTLY = lazy(r"-r |\((?:\S*/)?(?:pyproject\.toml|setup\.\w+)")
_SETUP_KEYWORDS = ("install_requires", "extras_require", "tests_require")


class PyPI(Ecosystem):
    families = ("python",)

    def declared(self, path: str, files: Files) -> Iterable[Requirement]:
        name, text = path.rpartition("/")[2], files.text(path)
        if name == "pyproject.toml":
            return _pyproject(parse_toml(text))
        if name == "Pipfile":
            data = parse_toml(text)
            return [*_table(data.get("packages")), *_table(data.get("dev-packages"))]
        if name in ("setup.cfg", "setup.py"):
            return _listed(_setup_cfg(text) if name == "setup.cfg" else _setup_py(text))
        return [each._replace(supplies="constraints" not in name) for each in _requirements_file(text)]

    def locked(self, path: str, text: str) -> Iterable[tuple[str, str]]:
        if not path.endswith("Pipfile.lock"):
            return locked_in_toml(text)
        data = parse_json(text)
        found = [*_table(data.get("default")), *_table(data.get("develop"))]
        return [(each.name, each.version.removeprefix("==")) for each in found]

    def key(self, name: str) -> str:
        return canonicalize_name(name)

    def import_names(self, name: str) -> ImportNames:
        key = self.key(name)
        if key in _MODULES:
            return ImportNames(tuple(_MODULES[key].lower().split()))
        if key.startswith("types-") or key.endswith("-stubs"):
            return ImportNames(())
        shorter = [_AFFIXES.sub("", key, count=1), _AFFIXES.sub("", key)]
        guessed = [each.replace("-", joint) for each in shorter for joint in ("_", "")]
        # `importlib-metadata` is `importlib_metadata`, and `importlib.metadata` is the platform's.
        joints = ("_", "") if key.partition("-")[0] in sys.stdlib_module_names else ("_", ".", "")
        sure = dict.fromkeys(key.replace("-", joint) for joint in joints)
        return ImportNames(tuple(sure), tuple(each for each in guessed if each not in sys.stdlib_module_names))

    def scope(self, path: str, files: Files) -> str:
        """`requirements/base.txt` and `deploy/requirements.txt` serve the nearest folder that has code."""
        if not path.endswith((".txt", ".in")) or not folder_of(path):
            return folder_of(path)
        code = [each for each in files.paths if each.endswith(".py")]
        return next(
            each for each in folders_above(path) if not each or any(file.startswith(f"{each}/") for file in code)
        )

    def is_compatible(self, old: str, new: str) -> bool:
        """As `~=` has it, 0.0.9 may follow 0.0.7."""
        return versions.is_compatible(old, new, patch_breaks_below=(0, 0))

    def is_within(self, name: str, prefix: str, is_import: bool) -> bool:
        return super().is_within(name.lower(), prefix, is_import)

    def is_built_in(self, name: str) -> bool:
        return name.lower() in sys.stdlib_module_names


ECOSYSTEM = PyPI()


def _requirement(text: str) -> Requirement:
    try:
        parsed = requirements.Requirement(text.strip())
    except requirements.InvalidRequirement as error:
        raise Unreadable(f"`{text.strip()[:80]}` is not a valid requirement") from error
    return Requirement(parsed.name, parsed.url or ",".join(sorted(map(str, parsed.specifier), reverse=True)))


def _requirements_file(text: str) -> Iterator[Requirement]:
    """pip-compile says under each line which package asked for it: `# via flask`."""
    for entry in re.split(r"\n(?![ \t]+#)", text.replace("\\\n", " ")):
        line = _OPTIONS.sub("", entry.partition("\n")[0]).strip()
        if egg := _EGG.search(line):
            yield Requirement(egg[2], egg[1])
        elif line and not _LOCATION.match(line):
            is_indirect = "# via" in entry and not _ASKED_FOR_DIRECTLY.search(entry)
            yield _requirement(line)._replace(is_indirect=is_indirect)


def _listed(texts: Iterable[str]) -> list[Requirement]:
    return [_requirement(text) for text in texts if text.strip() and "{" not in text and not text.startswith("-")]


def _pyproject(data: dict[str, Any]) -> list[Requirement]:
    lists = [dig(data, "project", "dependencies"), dig(data, "tool", "uv", "dev-dependencies")]
    for keys in (("project", "optional-dependencies"), ("dependency-groups",), ("tool", "pdm", "dev-dependencies")):
        lists += [group for _, group in entries(dig(data, *keys))]
    poetry = dig(data, "tool", "poetry")
    tables = [dig(poetry, "dependencies"), dig(poetry, "dev-dependencies")]
    tables += [dig(group, "dependencies") for _, group in entries(dig(poetry, "group"))]
    found = _listed(text for each in lists for text in strings(each))
    found += [each for table in tables for each in _table(table)]
    sources = entries(dig(data, "tool", "uv", "sources"))
    own = [name for name, source in sources if dig(source, "workspace") or dig(source, "path")]
    skipped = set(map(canonicalize_name, ["python", *own, *strings(dig(data, "project", "name"))]))
    return [each for each in found if canonicalize_name(each.name) not in skipped]


def _table(table: object) -> Iterator[Requirement]:
    """Poetry's and Pipenv's form: `flask = "^3.0"`, or `flask = {version = "^3.0"}`."""
    for name, value in entries(table):
        last = value[-1] if isinstance(value, list) and value else value
        if not dig(last, "path"):
            source = "#".join(text for key in ("git", "url", "rev", "tag", "ref") for text in strings(dig(last, key)))
            yield Requirement(name, "".join(strings(last) or strings(dig(last, "version"))) or source)


def _setup_cfg(text: str) -> list[str]:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#",))
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise Unreadable(f"not a valid setup.cfg: {error.message.splitlines()[0]}") from error
    lists = [parser.get("options", "install_requires", fallback="")]
    lists += parser["options.extras_require"].values() if parser.has_section("options.extras_require") else []
    return [line for each in lists for line in each.split("\n") if not line.startswith(("file:", "%"))]


def _setup_py(text: str) -> list[str]:
    """The literal lists that `setup()` is given, on the spot or by a variable. The file is not run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text))) if any(word in text for word in _SETUP_KEYWORDS) else []
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Unreadable(f"not valid Python: {error}") from error
    assigned = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}

    def texts(node: ast.expr | None) -> list[str]:
        if isinstance(node, ast.Name):
            return texts(assigned.pop(node.id, None))
        if isinstance(node, ast.BinOp):
            return [*texts(node.left), *texts(node.right)]
        if isinstance(node, ast.Dict):
            return [each for value in node.values for each in texts(value)]
        items = node.elts if isinstance(node, ast.List | ast.Tuple) else []
        return [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]

    given = [node.value for node in nodes if isinstance(node, ast.keyword) and node.arg in _SETUP_KEYWORDS]
    return [each for value in given for each in texts(value)]
