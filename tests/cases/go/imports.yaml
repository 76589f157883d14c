- name: go/import-dropped
  why: A package that is still used needs its import. One whose name cannot be guessed from its path is not missed.
  base:
    go.mod: "module example.com/shop\n"
    a.go: "package a\nimport \"strings\"\nvar Name = strings.ToLower(\"A\")\n"
  head:
    a.go: "package a\nvar Name = strings.ToLower(\"A\")\n"
    b.go: "package a\nimport \"example.org/sdk-for-go\"\nvar Client = cloud.New()\n"
  changes: {b.go::Client: added}
  broken:
    a.go:2: missing-name

- name: go/import-retargeted
  why: The same text calls another function once the import leads elsewhere.
  base:
    go.mod: "module example.com/shop\n"
    v1/conf/conf.go: "package conf\nfunc Load() {}\n"
    v2/conf/conf.go: "package conf\nfunc Load() {}\n"
    a.go: "package a\nimport \"example.com/shop/v1/conf\"\nfunc Start() { conf.Load() }\nfunc Stop() {}\n"
  head:
    a.go: "package a\nimport \"example.com/shop/v2/conf\"\nfunc Start() { conf.Load() }\nfunc Stop() {}\n"
  changes: {a.go::Start: body, a.go::Stop: cosmetic, a.go: cosmetic}
  broken: {}

- name: go/module-renamed
  why: Editing go.mod breaks an import that no edit touched.
  base:
    go.mod: "module example.com/shop\n"
    conf/conf.go: "package conf\nfunc Load() {}\n"
    a.go: "package a\nimport \"example.com/shop/conf\"\nfunc Start() { conf.Load() }\n"
  head: {go.mod: "module example.com/store\n"}
  changes: {go.mod: body}
  broken:
    a.go:2: missing-module

- name: go/cgo-code-and-side-effect-imports
  why: The comment above import "C" is code, and a blank import runs code.
  base:
    a.go: "package a\n// #define N 1\nimport \"C\"\nvar n = C.N\n"
    b.go: "package a\n"
  head:
    a.go: "package a\n// #define N 2\nimport \"C\"\nvar n = C.N\n"
    b.go: "package a\nimport _ \"image/png\"\n"
  changes: {a.go: body, b.go: body}
  broken: {}

- name: go/outside-import-retargeted
  why: The page is no longer escaped.
  base:
    go.mod: |
      module m
    a.go: |
      package m

      import "html/template"

      func Page() any { return template.New("a") }
  head:
    a.go: |
      package m

      import "text/template"

      func Page() any { return template.New("a") }
  changes:
    a.go::Page: body
  broken: {}

- name: go/outside-import-retargeted-under-a-name
  why: The same, with the name spelled out.
  base:
    go.mod: |
      module m
    a.go: |
      package m

      import "html/template"

      func Page() any { return template.New("a") }
  head:
    a.go: |
      package m

      import template "text/template"

      func Page() any { return template.New("a") }
  changes:
    a.go::Page: body
  broken: {}

- name: go/import-of-an-unguessed-name-retargeted
  why: The package is not called what its path suggests.
  base:
    go.mod: |
      module m
    a.go: |
      package m

      import "example.org/safetemplate-go"

      func Page() any { return template.New("a") }
  head:
    a.go: |
      package m

      import "example.org/rawtemplate-go"

      func Page() any { return template.New("a") }
  changes: any
  broken: {}

- name: go/same-package-other-file
  why: An unqualified call from a method finds the function in another file of its own directory, not in another directory with the same package name.
  files:
    go.mod: |
      module example.com/app

      go 1.22
    cmd/api/flags.go: |
      package main

      func port() int { return 8080 }
    cmd/api/main.go: |
      package main

      type server struct{}

      func (s *server) listen() int { return port() }

      func main() {}
    cmd/worker/flags.go: |
      package main

      func port() int { return 9090 }
    cmd/worker/main.go: |
      package main

      func main() { _ = port() }
  target: cmd/api/flags.go::port
  direct: [cmd/api/main.go::server.listen]
  never: [cmd/worker/main.go::main]

- name: go/import-name-differs-from-path
  why: A package is known by its declared name or its import alias, not by the last segment of its import path.
  files:
    go.mod: |
      module example.com/app/v2

      go 1.22
    internal/go-config/config.go: |
      package config

      func Load() string { return "new" }
    legacy/config/config.go: |
      package config

      func Load() string { return "old" }
    boot/boot.go: |
      package boot

      import (
          "example.com/app/v2/internal/go-config"
          old "example.com/app/v2/legacy/config"
      )

      func Start() string { return config.Load() }

      func Migrate() string { return old.Load() }
    boot/reload.go: |
      package boot

      import cfg "example.com/app/v2/internal/go-config"

      func Reload() string { return cfg.Load() }
  target: internal/go-config/config.go::Load
  direct: [boot/boot.go::Start, boot/reload.go::Reload]
  never: [boot/boot.go::Migrate]

- name: go/dot-import-retargeted
  why: SHA-256 became MD5.
  base:
    go.mod: |
      module m

      go 1.22
    sum.go: |
      package m

      import . "crypto/sha256"

      func Hash() any { return New() }
  head:
    sum.go: |
      package m

      import . "crypto/md5"

      func Hash() any { return New() }
  changes: any
  broken: {}
