"""The rules for broken references and suspects, and what each means."""

from __future__ import annotations

from gate.proofs import faults

LEFTOVER_NAME = "leftover-name"

_PROOF = (
    "It is reported only if the same symbol did not have the same fault at the base, and only where the source proves"
    " it. Where anything could supply the name or reshape the call, the site is at most a suspect: one whose"
    " target this change removed or altered, and that nothing shows to be valid still."
)

RULES: dict[str, str] = {
    name: f"{explanation}\n\n{_PROOF}"
    for name, explanation in {
        faults.MISSING_MODULE: (
            "An import names a module of this repository that is not there: its file was deleted or renamed, or the"
            " configuration that led to it changed. Point the import at the new place, or restore the file. A module"
            " that git ignores, or that a schema beside it may generate, is not reported."
        ),
        faults.MISSING_NAME: (
            "An import, a re-export or a use names something that its module does not have, or a name is used after"
            " its import was dropped. Use the new name or place, restore the symbol, or leave an alias under the old"
            " name. An import is reported once, and the uses that depend on it are not."
        ),
        faults.MISSING_MEMBER: (
            "A field, method or enum member is used on a type that lacks it, because the member was removed or because"
            " the value now has another type. The value is followed through the declared and inferred results of the"
            " functions that pass it on, so the site can be several calls from the edit. Use a member that the type"
            " has, or restore this one."
        ),
        faults.MISSING_DEFINITION: (
            "A C or C++ function is still declared and used, but it lost its only definition, so the program will not"
            " link. Restore the definition, or remove the declaration and its uses."
        ),
        faults.NOT_VISIBLE: (
            "A symbol is used from a place that its visibility does not allow. Widen the visibility again, or stop"
            " using the symbol there."
        ),
        faults.ARGUMENT_MISMATCH: (
            "A call's number of arguments, or its keywords, fit no signature of the function. Update the call, give"
            " the new parameter a default, or keep an overload. Argument types are not checked. A call in plain"
            " JavaScript is at most a suspect."
        ),
        faults.MISSING_METHOD: (
            "A concrete type lacks a method that one of its interfaces, traits or abstract bases requires. Add the"
            " method, or give it a default body where it is declared. The site is the type's header or its `impl`; in"
            " Python it is where the type is instantiated, and in C++ the type counts only if it is instantiated."
        ),
    }.items()
}
RULES[LEFTOVER_NAME] = (
    "A name that this change removed or renamed is still written where no reference can be followed: on a value of"
    " unknown type, in a string, in a template, in configuration or in a file that is not analysed. Use the new name,"
    " remove the use, or restore the symbol.\n\nIt is always a suspect, and never broken. The name must be distinctive,"
    " and nothing else in the repository may define it; or a dotted path or an import must spell out the symbol's old"
    " place. Comments, docs, changelogs, migrations, lock files and translations are not searched."
)
