- name: go/field-removed
  why: A field is named by selectors and by the keys of literals, also where the type is elided; a map's key is not a field.
  base:
    go.mod: "module example.com/shop\n"
    a.go: "package a\ntype Item struct{ ID, Size int }\ntype Counts map[int]int\nconst Size = 1\n"
    b.go: |
      package a
      func load() (*Item, error) { return nil, nil }
      func pass() *Item { item, _ := load(); return item }
      func read() int { return pass().Size }
      var all = []*Item{{Size: 1}}
      var counts = Counts{Size: 1}
  head:
    a.go: "package a\ntype Item struct{ ID int }\ntype Counts map[int]int\nconst Size = 1\n"
  changes: {a.go::Item.Size: removed, a.go::Item.ID: cosmetic, a.go::Item: cosmetic}
  never: [b.go::counts]
  broken:
    b.go:4: missing-member
    b.go:5: missing-member

- name: go/moved-into-a-test-file
  why: Only the tests of the same folder see what a _test.go file declares.
  base:
    go.mod: "module example.com/shop\n"
    a.go: "package a\nfunc Helper() int { return 1 }\n"
    b.go: "package a\nvar n = Helper()\n"
    b_test.go: "package a_test\nimport \"example.com/shop\"\nvar m = a.Helper()\n"
  head:
    a.go: "package a\n"
    export_test.go: "package a\nfunc Helper() int { return 1 }\n"
  changes: {a.go::Helper: moved}
  broken:
    b.go:2: missing-name

- name: go/new-code-calls-what-is-not-there
  why: A package is known whole, so a name that it lacks is wrong even if the base never had it.
  base:
    go.mod: "module example.com/shop\n"
    conf/conf.go: "package conf\ntype Conf struct{ path string }\n"
  head:
    a.go: |
      package a
      import "example.com/shop/conf"
      func Start(c conf.Conf) {
      	conf.Load()
      	prepare()
      	println(c.path)
      }
  changes: {a.go::Start: added}
  broken:
    a.go:4: missing-name
    a.go:5: missing-name
    a.go:6: not-visible

- name: go/function-unexported
  why: Lower-casing a name breaks other packages at the use, because the import names only the package.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    text/text.go: |
      package text

      import "strings"

      func Slug(title string) string {
      	return strings.ToLower(title)
      }
    blog/blog.go: |
      package blog

      import "example.com/shop/text"

      func URL() string {
      	return "/" + text.Slug("A")
      }
  head:
    text/text.go: |
      package text

      import "strings"

      func slug(title string) string {
      	return strings.ToLower(title)
      }
  changes: {text/text.go::Slug: moved}
  broken:
    blog/blog.go:6: missing-name

- name: go/method-removed
  why: A removed method is found through a parameter and a struct field, and a library type with the same method is left alone.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    store/store.go: |
      package store

      type Store struct{ n int }

      func (s *Store) Reset() { s.n = 0 }
    app/app.go: |
      package app

      import (
      	"bytes"

      	"example.com/shop/store"
      )

      type Server struct{ db *store.Store }

      func (s *Server) Stop() {
      	s.db.Reset()
      }

      func Wipe(s *store.Store) {
      	s.Reset()
      }

      func Drain(s *bytes.Buffer) {
      	s.Reset()
      }
  head:
    store/store.go: |
      package store

      type Store struct{ n int }
  changes: {store/store.go::Store.Reset: removed}
  reaches: {app/app.go::Server.Stop: 1, app/app.go::Wipe: 1}
  never: [app/app.go::Drain]
  broken:
    app/app.go:12: missing-member
    app/app.go:16: missing-member

- name: go/return-now-slice
  why: A slice has no fields.
  base:
    go.mod: |
      module m
    a.go: |
      package m
      type U struct{ N int }
      func F() U { panic(1) }
      func G() int { return F().N }
  head:
    a.go: |
      package m
      type U struct{ N int }
      func F() []U { panic(1) }
      func G() int { return F().N }
  changes: {'a.go::F': signature}
  broken:
    a.go:4: missing-member
