"""Packages: the configuration files and paths that find modules, and the dependencies that manifests list.

A reader of go.mod publishes `config_facts(source, {"module": ["example.com/shop"]})`.
The module finder reads that back with `setting(resolver, "go.mod", "module")`.

`upgrades` compares the dependencies of a change's two sides, with one reader for each of the `ecosystems`.
"""
