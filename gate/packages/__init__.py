"""What the languages share in finding modules: configuration files and the paths of a repository.

A reader of go.mod publishes `config_facts(source, {"module": ["example.com/shop"]})`.
The module finder reads that back with `setting(resolver, "go.mod", "module")`.
"""
