"""What the resolver is told about TypeScript and JavaScript.

`import("./a")` leads to `a.ts`, `private` binds only TypeScript, and only TypeScript counts a call's arguments.
"""

from __future__ import annotations

from gate.facts.exprs import Call, Module
from gate.facts.file import PRIVATE, PROTECTED, Decl, Scope
from gate.languages.typescript import expanded, lookups, modules, template_files
from gate.languages.typescript.builtins import GLOBAL_NAMES
from gate.languages.typescript.names import (
    AS_GLOB,
    AS_MOCK,
    AS_TEMPLATE,
    CALL,
    COMMONJS,
    EVERY_EXPORT,
    TEMPLATE_USES,
    TYPED,
    WHOLE,
    is_typed,
)
from gate.packages.paths import exists, folder_of
from gate.resolve import arguments, inheritance
from gate.resolve.overloads import NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Calls, Inheritance, Members, Modules
from gate.resolve.values import (
    OPAQUE,
    Found,
    Function,
    Instance,
    Lambda,
    Namespace,
    Record,
    Site,
    Target,
    TypeDef,
    Value,
    instances,
    is_standard,
    without_null,
)

_PRIMITIVES = ("String", "Number", "Boolean")


class TypeScriptModules(Modules):
    globals = GLOBAL_NAMES

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        if module.how == AS_TEMPLATE:
            return template_files.find(resolver, module.spec, folder_of(site.path))
        if module.how in (AS_GLOB, AS_MOCK):
            return expanded.find(resolver, module.spec, module.how, site.path)
        return modules.find(resolver, module.spec, module.how, site.path)

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return name not in ("default", WHOLE, COMMONJS)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return lookups.global_name(resolver, name, site)


class TypeScriptMembers(Members):
    extensions = True
    structural = True

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if name == TEMPLATE_USES and type(value) is Namespace:
            return template_files.uses(resolver, value, site)
        if name == EVERY_EXPORT and type(value) is Namespace:
            return expanded.every_export(resolver, value)
        return lookups.member(resolver, value, name, site)

    def adapt(self, resolver: Resolver, base: Instance) -> Value:
        """A value of an enum is a string or a number, and has none of the enum's members."""
        return OPAQUE if base.type.kind == "enum" else base

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        decl = target.decl
        if not decl.flags & (PRIVATE | PROTECTED) or not is_typed(site):
            return True
        scope: Scope | None = site.scope
        while scope is not None:
            for this in instances(resolver.value(scope.this, site)) if scope.this is not None else ():
                lineage = inheritance.lineage(resolver, this.type)[: 1 if decl.flags & PRIVATE else None]
                if any(type(each) is not Instance or each.type.table == decl.table for each in lineage):
                    return True
            scope = scope.parent
        return False


class TypeScriptInheritance(Inheritance):
    root_type = "Object"
    complete_types = frozenset(
        {"Object", "Error", "TypeError", "RangeError", "SyntaxError", "Map", "Set", "Array", "EventEmitter"}
        | {"Iterable", "AsyncIterable", "Disposable", "AsyncDisposable"}
    )

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """A declaration file may say more of a JavaScript class than its source does."""
        decl = type_.decls[0]
        return not decl.flags & TYPED and exists(resolver, decl.path.rpartition(".")[0] + ".d.ts")


class TypeScriptCalls(Calls):
    inherits_constructors = True
    call_member = CALL

    def candidates(self, resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
        """Of a stub's overloads, the first that takes so many arguments and type arguments is meant."""
        if len(function.targets) > 1 and is_standard(function.targets[0].decl):
            for target in function.targets:
                takes_types = len(call.type_args) <= len(target.decl.type_params)
                if takes_types and not call.spread and arguments.admits(arguments.parameters(target), call):
                    return Function((target,), function.complete)
        return function

    def checks_arguments(self, decl: Decl, site: Site) -> bool:
        return bool(decl.flags & TYPED) and is_typed(site)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        """Types are structural, so only a primitive rules an overload out: `f("a")` cannot mean `f(n: number)`."""
        argument, parameter = without_null(argument), without_null(parameter)
        given, wanted = _primitive(argument), _primitive(parameter)
        if type(argument) is Instance and not given and inheritance.as_ancestor(resolver, argument, parameter):
            return None
        plain = all(isinstance(each, Instance | Lambda | Function | Record) for each in (argument, parameter))
        return NO if plain and given != wanted else UNDECIDED


def _primitive(value: Value) -> str:
    return value.type.name if type(value) is Instance and value.type.standard and value.type.name in _PRIMITIVES else ""
