"""Names that the language, its standard library and the best-known crates supply.

`String` is in GLOBALS, so it needs no import. `TRAITS["Clone"]` has what `#[derive(Clone)]` gives a type.
"""

from __future__ import annotations


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


CRATES = _words("std core alloc proc_macro test")
PRIMITIVES = _words("bool char str f16 f32 f64 f128 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize")
ANY_NUMBER = "{number}"
"""The type of a literal such as `1`, as the compiler's messages have `{integer}`."""
GLOBALS = (
    PRIMITIVES
    | {ANY_NUMBER}
    | _words("""
    AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator Extend
    Fn FnMut FnOnce From FromIterator Into Ord PartialEq PartialOrd Send Sized String Sync ToOwned ToString
    TryFrom TryInto Unpin align_of align_of_val drop size_of size_of_val
""")
)
MACROS = _words("""
    assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env
    eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env panic
    print println stringify thread_local todo tr_ unimplemented unreachable vec write writeln
""")
EVALUATING_MACROS = MACROS | _words("anyhow bail debug ensure error info trace warn")
"""Their arguments are ordinary expressions, compiled as written. `tr_` is `try`: see UNWRAPPING_MACROS."""
UNWRAPPING_MACROS = _words("assert_ok ready tr_ tri")
"""They give what their argument holds. `try!` is spelled `tr_!` once its file has been made to parse."""
QUOTING_MACROS = _words("cfg env option_env parse_quote parse_quote_spanned quote quote_spanned stringify")
"""Their arguments are not code of this crate."""
TRANSPARENT_MACROS = _words("cfg_if compile_error lazy_static thread_local")
"""They declare the items that are written in them and no others."""

ON_EVERY_TYPE = _words("borrow borrow_mut from into try_from try_into type_id")
"""What the standard library's blanket impls give to any type."""
TRAITS = {
    "Clone": _words("clone clone_from to_owned clone_into"),
    "Debug": _words("fmt"),
    "Default": _words("default"),
    "Display": _words("fmt to_string"),
    "Error": _words("source description cause provide fmt to_string"),
    "Hash": _words("hash hash_slice"),
    "Ord": _words("cmp max min clamp"),
    "PartialEq": _words("eq ne"),
    "PartialOrd": _words("partial_cmp lt le gt ge"),
    "Serialize": _words("serialize"),
    "Deserialize": _words("deserialize deserialize_in_place"),
    "Extend": _words("extend_one extend_reserve"),
} | dict.fromkeys(
    _words("""
        Add AddAssign AsMut AsRef BitAnd BitAndAssign BitOr BitOrAssign BitXor Borrow BorrowMut Copy Deref DerefMut Div
        DivAssign Drop Eq From FromIterator FromStr FusedIterator Index IndexMut Into LowerHex Mul MulAssign Neg Not
        Product RefUnwindSafe Rem Send Shl Shr Sized Sub SubAssign Sum Sync ToString TryFrom TryInto Unpin UnwindSafe
        UpperHex
    """),
    frozenset[str](),
)
"""Traits whose members are known: those that a type gets from them without writing them."""
MARKERS = _words("Clone Copy Debug Display Eq Hash Ord PartialEq PartialOrd Send Sized Sync Unpin UnwindSafe")
"""As bounds, these would only blur what the others say about a value."""
NAMELESS_DERIVES = _words("""
    Arbitrary Args AsRefStr Decode Encode EnumString FromRow JsonSchema Parser Pod Subcommand ValueEnum Zeroable
""")
"""Other derives that may add members to their type, but add no name to its module."""
ITERATOR_METHODS = _words("""
    all any by_ref chain cloned cmp collect copied count cycle enumerate eq filter filter_map find find_map flat_map
    flatten fold for_each fuse ge gt inspect intersperse into_iter is_sorted is_sorted_by is_sorted_by_key last le lt
    map map_while max max_by max_by_key min min_by min_by_key ne next nth partial_cmp partition peekable position
    product reduce rev rposition scan size_hint skip skip_while step_by sum take take_while try_fold try_for_each unzip
    zip
""")

BUILTIN_ATTRIBUTES = _words("""
    allow automatically_derived bench cfg cfg_attr clippy cold default deny deprecated derive diagnostic doc expect
    export_name forbid global_allocator ignore inline link link_name link_section macro_export macro_use must_use
    no_mangle non_exhaustive panic_handler path proc_macro proc_macro_attribute proc_macro_derive repr rustfmt
    should_panic target_feature test track_caller unsafe used warn
""")
INERT_ATTRIBUTES = BUILTIN_ATTRIBUTES | _words("async_trait error instrument main serde tokio tracing")
"""They leave an item's name, members and parameters as written."""
TEST_ATTRIBUTES = _words("bench proptest quickcheck rstest test test_case wasm_bindgen_test")

LOOK_ALIKES = {
    name: like
    for like, names in {
        "HashMap": "AHashMap FnvHashMap FxHashMap FxIndexMap HashMap IndexMap",
        "HashSet": "AHashSet FnvHashSet FxHashSet FxIndexSet HashSet IndexSet",
        "OnceLock": "OnceCell",
        "OtherGuard": "Data Extension Json Lazy MutexGuard RwLockReadGuard RwLockWriteGuard State",
        "OtherLock": "Mutex RwLock",
        "Vec": "ArrayVec ThinVec",
    }.items()
    for name in names.split()
}
"""Generic types of well-known crates, each with the prelude type that it behaves like."""
PROJECTIONS = _words("project project_ref")
"""What pin-project adds to a pinned struct. The result has the struct's fields."""
IDENTITY_METHODS = _words("borrow borrow_mut by_ref clone to_owned")
"""Methods that give their receiver, as far as member lookup can tell."""
CONSTRUCTORS = _words("default from new try_from with_capacity")
"""By convention, `Name::new()` and the like give a `Name`."""
OPTION_AND_RESULT_METHODS = _words("""
    and as_deref as_deref_mut as_mut_slice as_slice awaited cloned copied flatten get_or_insert_default into_err into_ok
    is_err is_none is_ok is_some iter iter_mut map_or_default or take_if transpose unwrap_err_unchecked unwrap_unchecked
    unzip xor zip_with
""")
"""The methods of `Option` and `Result` that the prelude leaves out."""
