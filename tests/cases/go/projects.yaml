- name: go/replace-for-another-version
  why: The replacement is for v1.0.0, and v1.2.0 is required.
  base:
    app/go.mod: |
      module example.org/app

      go 1.21

      require example.org/tides v1.2.0

      replace example.org/tides v1.0.0 => ../lib
    app/use.go: |
      package app

      import "example.org/tides"

      func Use() int { return lib.F(1) }
    lib/go.mod: |
      module example.org/tides

      go 1.21
    lib/lib.go: |
      package lib

      func F(a int) int { return a }
      func Keep() {}
  head:
    lib/lib.go: |
      package lib

      func Keep() {}
  broken: {}

- name: go/replacement-of-the-required-version
  why: A replacement with a version wins over one without, and a vendored copy over both.
  base:
    lib/go.mod: |
      module example.org/lib
    lib/lib.go: |
      package lib

      func F() {}
      func Keep() {}
    a/go.mod: |
      module example.org/a

      require example.org/lib v1.2.0
      replace example.org/lib v1.2.0 => ../lib
      replace example.org/lib => example.org/fork v1.0.0
    a/use.go: |
      package app

      import "example.org/lib"

      func Use() { lib.F() }
    b/go.mod: |
      module example.org/b

      require example.org/lib v1.2.0
      replace example.org/lib => ../lib
    b/use.go: |
      package app

      import "example.org/lib"

      func Use() { lib.F() }
    b/vendor/example.org/lib/lib.go: |
      package lib

      func F() {}
      func Keep() {}
  head:
    lib/lib.go: |
      package lib

      func Keep() {}
  broken:
    a/use.go:5: missing-name

- name: go/workspace-selects-the-highest-version
  why: Another member requires v1.10.0, which is not replaced.
  base:
    lib/go.mod: |
      module example.org/lib
    lib/lib.go: |
      package lib

      func F() {}
      func Keep() {}
    a/go.mod: |
      module example.org/a

      require example.org/lib v1.2.0
      replace example.org/lib v1.2.0 => ../lib
    a/use.go: |
      package app

      import "example.org/lib"

      func Use() { lib.F() }
    b/go.mod: |
      module example.org/b

      require example.org/lib v1.10.0
    b/use.go: |
      package app

      import "example.org/lib"

      func Use() { lib.F() }
    go.work: |
      use ./a
      use ./b
  head:
    lib/lib.go: |
      package lib

      func Keep() {}
  broken: {}

- name: go/member-dropped-from-the-workspace
  why: Nothing requires the module, so only the workspace supplied it.
  base:
    lib/go.mod: |
      module example.org/lib
    lib/lib.go: |
      package lib

      func F() {}
      func Keep() {}
    a/go.mod: |
      module example.org/a

      go 1.22
    a/use.go: |
      package app

      import "example.org/lib"

      func Use() { lib.F() }
    go.work: |
      use ./a
      use ./lib
  head:
    go.work: |
      use ./a
  broken:
    a/use.go:3: missing-module

- name: go/replaced-and-published-modules
  why: A replace directive leads to the folder; a module that requires a published version does not depend on it.
  files:
    lib/go.mod: "module example.com/lib\n"
    lib/lib.go: "package lib\nfunc Do() {}\n"
    near/go.mod: "module example.com/near\nrequire example.com/fork v1.0.0\nreplace (\n\texample.com/fork v1.0.0 => ../lib // local\n)\n"
    near/near.go: "package near\nimport . \"example.com/fork\"\nfunc Use() { Do() }\n"
    far/go.mod: "module example.com/far\nrequire example.com/lib v1.0.0\n"
    far/far.go: "package far\nimport \"example.com/lib\"\nfunc Use() { lib.Do() }\n"
  target: lib/lib.go::Do
  direct: [near/near.go::Use]
  never: [far/far.go::Use]

- name: go/workspace-without-root-module
  why: Imports between modules of one workspace resolve by module path even when there is no go.mod at the repository root.
  files:
    go.work: |
      go 1.22

      use (
          ./libs/common
          ./services/api
      )
    libs/common/go.mod: |
      module example.com/shared

      go 1.22
    libs/common/errors/errors.go: |
      package errors

      func New(text string) error { return nil }
    services/api/go.mod: |
      module example.com/api

      go 1.22
    services/api/api.go: |
      package api

      import (
          std "errors"

          "example.com/shared/errors"
      )

      func NotFound() error { return errors.New("not found") }

      func Plain() error { return std.New("plain") }
  target: libs/common/errors/errors.go::New
  direct: [services/api/api.go::NotFound]
  never: [services/api/api.go::Plain]

- name: go/replace-in-another-workspace-member
  why: In a workspace, every member's replacements apply.
  base:
    a/a.go: |
      package a
    a/go.mod: |
      module example.org/one

      go 1.21
      require example.org/tides v1.0.0
      replace example.org/tides => ../lib
    b/go.mod: |
      module example.org/two

      go 1.21
      require example.org/tides v1.0.0
    b/use.go: |
      package app

      import "example.org/tides"

      func Use() int { return lib.F(1) }
    go.work: |
      go 1.21
      use (
      ./a
      ./b
      )
    lib/go.mod: |
      module example.org/tides

      go 1.21
    lib/lib.go: |
      package lib

      func F(a int) int { return a }
      func Keep() {}
  head:
    lib/lib.go: |
      package lib

      func Keep() {}
  broken:
    b/use.go:5: missing-name
