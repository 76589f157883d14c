- name: go/new-use-of-a-name-that-exists-elsewhere
  why: Another package has a Receipt, which cannot give Till that method.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    till.go: |
      package shop

      type Till struct{}

      func (Till) Open() {}
    paper/paper.go: |
      package paper

      type Receipt struct{}
    sale.go: |
      package shop

      func Sell(till Till) { till.Open() }
  head:
    sale.go: |
      package shop

      func Sell(till Till) { till.Receipt() }
  broken:
    sale.go:3: missing-member

- name: go/only-another-build-has-it
  why: The constant was added to the tagged twin alone, so the default build fails.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    full.go: |
      //go:build !lite

      package shop

      const Euro = "EUR"
    lite.go: |
      //go:build lite

      package shop

      const Euro = "EUR"
    price.go: |
      package shop

      func Currency() string { return Euro }
  head:
    lite.go: |
      //go:build lite

      package shop

      const Euro = "EUR"
      const Pound = "GBP"
    price.go: |
      package shop

      func Currency() string { return Pound }
  broken:
    price.go:3: missing-in-build

- name: go/declared-twice
  why: A method was copied to another file and not taken out of the first. No build constraint parts them. The new declaration is the site.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    a.go: |
      package shop

      type Till struct{}
    b.go: |
      package shop

      func (Till) Close() {}
  head:
    a.go: |
      package shop

      type Till struct{}

      func (Till) Close() {}
  broken:
    a.go:5: declared-twice

- name: go/names-by-build
  why: A twin that lacks a name fails its build. A package that only Windows builds, and a tagged user, are fine.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    poll/poll_linux.go: |
      package poll

      func wait() {}
    poll/poll_windows.go: |
      package poll

      func wait() {}
    poll/poll.go: |
      package poll

      func Run() { wait() }
    reg/reg_windows.go: |
      package reg

      func open() {}
      func shut() {}
    reg/reg.go: |
      package reg

      func Run() { open() }
    seed/seed.go: |
      package seed

      func Fill() {}
    seed/use.go: |
      package seed

      func Use() { Fill() }
    seed/use_test.go: |
      //go:build integration

      package seed

      func use() { Fill() }
  head:
    poll/poll_linux.go: |
      package poll

      func wait() {}
      func wake() {}
    poll/poll.go: |
      package poll

      func Run() { wait(); wake() }
    reg/reg.go: |
      package reg

      func Run() { open(); shut() }
    seed/seed.go: |
      //go:build integration

      package seed

      func Fill() {}
  broken:
    seed/use.go:3: missing-in-build
  suspect:
    poll/poll.go:3: missing-in-build

- name: go/namesakes-that-clash-or-not
  why: Twins for other builds, scripts, `init` and an outside test package may repeat a name. A lost constraint makes a clash.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    db/mysql.go: |
      //go:build mysql

      package db

      func Open() {}
    db/size.go: |
      package db

      type Size struct{ Width int }

      func init() {}
    bin/a.go: |
      package main

      func main() {}
    tax/full.go: |
      //go:build !lite

      package tax

      const Rate = 1
    tax/lite.go: |
      //go:build lite

      package tax

      const Rate = 2
  head:
    db/sqlite.go: |
      //go:build sqlite

      package db

      func Open() {}
    bin/b.go: |
      package main

      func main() {}
    db/size_test.go: |
      package db_test

      type Size int
    db/more.go: |
      package db

      func init() {}

      var _ = 1
      var _ = 2

      func (Size) Width() int { return 1 }
    tax/lite.go: |
      package tax

      const Rate = 2
  broken:
    db/more.go:8: declared-twice
    tax/lite.go:3: declared-twice
