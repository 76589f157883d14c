"""blast-gate judges a change by what depends on it.

The supported interfaces are the `blast-gate` command and its JSON. The modules of this package are internal.
"""

__version__ = "0.2.0"
__all__ = ["__version__"]
