"""Check the closed types of Python's framework packs against the installed libraries.

    python -m venv /tmp/libraries && /tmp/libraries/bin/pip install django djangorestframework
    python benchmarks/pack_members.py /tmp/libraries/bin/python django djangorestframework

A member that a library has and its stub lacks would be reported as missing, so each is printed and the exit status is
1. Members count that a class, its metaclass or its annotations list, or that its methods assign to `self`. A stub may
describe several major versions: give an interpreter for each further one with --also.
"""

import argparse
import json
import subprocess
import sys

from gate.facts.file import TYPE_KINDS
from gate.frameworks import places, resolver_for, stubs
from gate.frameworks.catalog import catalog_of
from gate.frameworks.primitives import closed
from gate.index.entries import MemoryEntries
from gate.resolve import inheritance
from gate.resolve.values import Site

# Runs in the libraries' own Python. It reads full names, and writes their members and the libraries' versions.
PROBE = r"""
import importlib, importlib.metadata, inspect, json, re, sys

names = json.load(sys.stdin)
if any(name.startswith(("django.", "rest_framework.")) for name in names):
    import django, django.conf

    django.conf.settings.configure(INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes"])
    django.setup()


def mapped(name):
    # An ORM gives a class most of its members when it maps it.
    import sqlalchemy.orm as orm
    from sqlalchemy import Column, Integer

    if name == "flask_sqlalchemy.Model":
        base = importlib.import_module("flask_sqlalchemy").SQLAlchemy().Model
    else:
        base = type("Base", (orm.DeclarativeBase,), {}) if hasattr(orm, "DeclarativeBase") else orm.declarative_base()
    return type(base)("Row", (base,), {"__tablename__": "row", "own_key": Column(Integer, primary_key=True)})


def find(name):
    if name in ("sqlalchemy.orm.DeclarativeBase", "flask_sqlalchemy.Model"):
        return mapped(name)
    module, _, last = name.rpartition(".")
    package = importlib.import_module(module)
    try:
        found = getattr(package, last, None)
    except ImportError:
        return None  # The module refuses a name that another version has.
    # A stub may put a class in its package, where the library has it in one of that package's modules.
    inside = [each for key, each in list(sys.modules.items()) if key.startswith(module + ".")]
    return found or next((vars(each)[last] for each in inside if inspect.isclass(vars(each).get(last))), None)


def members(cls):
    found = set(dir(cls)) | set(dir(type(cls))) - set(dir(type))
    for base in cls.__mro__[:-1]:
        found |= set(vars(base).get("__annotations__", ()))
        try:
            code = re.sub(r'(?s)"{3}.*?"{3}', "", inspect.getsource(base))  # A docstring may hold an example.
            found |= set(re.findall(r"\bself\.(\w+)(?:: [^=\n]+)? = ", code))
        except (OSError, TypeError):
            pass  # A class that is built in, or made at run time, has no source.
    return sorted(found - set(dir(object)) - {"own_key"})


classes = {name: find(name) for name in names}
packages = importlib.metadata.packages_distributions()
used = {each for name in names for each in packages.get(name.partition(".")[0], ())}
versions = sorted(f"{each} {importlib.metadata.version(each)}" for each in used)
json.dump([{name: cls and members(cls) for name, cls in classes.items()}, versions], sys.stdout)
"""


def closed_types(pack, resolver):
    """By full name."""
    patterns = tuple(pattern for rule in pack.rules(closed.Rule) for pattern in rule.types)
    for module in sorted(pack.modules):
        for decl in resolver.view.every(resolver.frameworks.module_table(module)):
            if decl.kind in TYPE_KINDS and stubs.matches(patterns, [name := stubs.full_name(decl)]):
                yield name, places.stub_type(resolver, name, Site(decl.path, decl.scope)).instance.type


def probe(python, key, names):
    probed = subprocess.run([python, "-c", PROBE], input=json.dumps(names), text=True, stdout=subprocess.PIPE)
    if probed.returncode:
        sys.exit(f"{python} could not import the library that the pack `{key}` describes.")
    return json.loads(probed.stdout)


def check(pythons, key):
    """Print what one pack's stubs lack, and give the number of faults."""
    resolver = resolver_for("python", MemoryEntries({}))
    types = dict(closed_types(catalog_of("python").pack(key), resolver))
    installed, versions = dict.fromkeys(types), []
    for members, used in [probe(python, key, [*types]) for python in pythons]:
        versions += used
        installed |= {
            name: sorted({*each, *(installed[name] or ())}) for name, each in members.items() if each is not None
        }
    faults = 0
    for name, type_ in types.items():
        if installed[name] is None:
            print(f"{name}: the library has no such class")
            faults += 1
            continue
        lineage = inheritance.lineage(resolver, type_)
        proved = [member for member in installed[name] if inheritance.all_show(resolver, lineage, member)]
        if lacking := [member for member in proved if not inheritance.candidates(resolver, type_, member)]:
            print(f"{name} lacks {', '.join(lacking)}")
            faults += len(lacking)
        elif installed[name] and not inheritance.all_show(resolver, lineage, "anything"):
            print(f"{name} proves nothing, because one of its bases is not closed")
            faults += 1
    count = sum(len(each or ()) for each in installed.values())
    print(f"{key}: {len(types)} closed types with {count} members in {', '.join(versions)}; {faults} faults")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", help="an interpreter that has the libraries")
    parser.add_argument("packs", nargs="+", choices=sorted(catalog_of("python").listings))
    parser.add_argument("--also", action="append", default=[], metavar="PYTHON", help="one that has other versions")
    args = parser.parse_args()
    return 1 if sum(check([args.python, *args.also], key) for key in args.packs) else 0


if __name__ == "__main__":
    sys.exit(main())
