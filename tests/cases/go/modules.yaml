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

- name: go/unreadable-go-mod
  why: The group is never closed.
  base:
    go.mod: |
      module m
  head:
    go.mod: |
      module m

      require (
  gaps: [go.mod]
  broken: {}
