"""What depends on a symbol: its radius, modules, processes and tests."""
