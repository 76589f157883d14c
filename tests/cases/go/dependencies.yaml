- name: go/module-takes-its-next-major-version
  why: The major version is part of the import path, and one file keeps the old one.
  base:
    go.mod: "module example.org/dock\n\nrequire (\n\texample.org/pad v1.4.0\n\texample.org/pad/extra v1.0.0\n)\n"
    old.go: "package dock\n\nimport \"example.org/pad\"\n\nfunc Old() { pad.Left() }\n"
    new.go: "package dock\n\nimport \"example.org/pad\"\n\nfunc New() { pad.Left() }\n"
    extra.go: "package dock\n\nimport \"example.org/pad/extra\"\n\nfunc Extra() { extra.Left() }\n"
  head:
    go.mod: "module example.org/dock\n\nrequire (\n\texample.org/pad/v2 v2.0.0\n\texample.org/pad/extra v1.0.0\n)\n"
    new.go: "package dock\n\nimport \"example.org/pad/v2\"\n\nfunc New() { pad.Left() }\n"
  reaches: {old.go::Old: 1, new.go::New: 1}
  never: [extra.go::Extra]
  broken: {}
  suspect: {old.go:3: removed-dependency}
