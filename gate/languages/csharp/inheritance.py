"""What a C# type gets from its ancestors in the standard library, and which methods can be overridden.

A class that implements `IDisposable` must have `Dispose`, and a class's method is dispatched on only if `virtual`.
"""

from __future__ import annotations

from gate.facts.file import Decl
from gate.languages.csharp.builtin_types import ROOT_TYPE
from gate.languages.csharp.conversions import PRIMITIVES
from gate.languages.csharp.flags import VIRTUAL
from gate.languages.nominal.semantics import NominalInheritance
from gate.languages.nominal.standard_library import platform_types, standard_name
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import TypeDef


class CSharpInheritance(NominalInheritance):
    primitives = PRIMITIVES
    root_type = ROOT_TYPE
    complete_types = frozenset(
        {"Object", "Enum", "Attribute", "IDisposable", "IAsyncDisposable", "IEquatable", "IComparable", "ICloneable"}
        | {"IFormattable", "IFormatProvider", "IComparer", "IEqualityComparer", "IEnumerable", "IEnumerator"}
        | {"IReadOnlyCollection", "IReadOnlyList", "ICollection", "IList", "IObserver", "IObservable", "EventArgs"}
        | {"Exception", "InvalidOperationException", "ArgumentException", "INotifyPropertyChanged", "IServiceProvider"}
        | {"ISet", "IDictionary", "IReadOnlyDictionary", "List", "Collection", "Dictionary"}
        | {"NotSupportedException", "NotImplementedException"}
    )
    binding_types = frozenset(
        {"IDisposable", "IAsyncDisposable", "IComparable", "IComparer", "ICloneable", "IEnumerable", "IObserver"}
    )

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """The standard library has more methods for collections than the prelude lists."""
        lineage = inheritance.lineage(resolver, type_) if name in standard_methods() else ()
        return any(standard_name(each) == "IEnumerable" for each in lineage)

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        return type_.kind == "interface" or bool(method.flags & VIRTUAL)


def standard_methods() -> frozenset[str]:
    """The names of the standard library's methods for collections and other types, which the prelude may lack."""
    return platform_types("csharp")["<methods>"]
