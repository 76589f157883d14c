- name: go/values-keep-their-types
  why: Elements, channels, iterators, assertions, named containers, local types and generic results all lead to the method.
  files:
    job.go: "package a\ntype Job struct{}\nfunc (*Job) Run() {}\ntype Other struct{}\nfunc (Other) Run() {}\n"
    use.go: |
      package a
      import ("iter"; "maps")
      type Jobs []*Job
      type Maker func() *Job
      type Box[T any] struct{ held T }
      func (b Box[U]) Get() U { return b.held }
      func first[T any](all []T) T { return all[0] }
      func named(all Jobs) { for _, j := range all[1:] { j.Run() } }
      func mapped(m map[string]*Job) { if j, ok := m["a"]; ok { j.Run() } }
      func received(c chan *Job) { select { case j := <-c: j.Run() } }
      func iterated(s iter.Seq2[int, *Job]) { for _, j := range s { j.Run() } }
      func yielded(s func(func(*Job) bool)) { for j := range s { j.Run() } }
      func values(m map[int]*Job) { for j := range maps.Values(m) { j.Run() } }
      func switched(v any) { switch j := v.(type) { case *Job: j.Run() } }
      func made(m Maker) { m().Run() }
      func boxed(b Box[*Job]) { b.Get().Run() }
      func inferred(all []*Job) { first(all).Run() }
      func explicit() { first[*Job](nil).Run() }
      func table() { for _, row := range []struct{ j *Job }{{nil}} { row.j.Run() } }
      func local() { type row struct{ *Job }; row{}.Run() }
      func expression() { (*Job).Run(nil) }
      func shadowed(j *Job) { if j := (Other{}); true { j.Run() } }
  target: job.go::Job.Run
  direct: [use.go::named, use.go::mapped, use.go::received, use.go::iterated, use.go::yielded, use.go::values,
    use.go::switched, use.go::made, use.go::boxed, use.go::inferred, use.go::explicit, use.go::table, use.go::local,
    use.go::expression]
  never: [use.go::shadowed]

- name: go/every-platform-serves-common-code
  why: A file without a constraint depends on each variant, and one with a constraint only on those that fit it.
  files:
    size_windows.go: "package a\nfunc size() {}\n"
    size_other.go: "//go:build unix\n\npackage a\nfunc size() {}\n"
    common.go: "package a\nfunc common() { size() }\n"
    mac_darwin_arm64.go: "package a\nfunc mac() { size() }\n"
  target: size_windows.go::size
  direct: [common.go::common]
  never: [mac_darwin_arm64.go::mac]

- name: go/method-declared-through-an-alias
  why: A receiver may name an alias of the type.
  files:
    a.go: "package a\ntype Job struct{}\ntype Task = Job\nfunc use(j Job) { j.Run() }\n"
    b.go: "package a\nfunc (Task) Run() {}\n"
  target: b.go::Task.Run
  direct: [a.go::use]

- name: go/method-value-as-handler
  why: A method that is registered as a value, or started inside a goroutine literal, has dependents.
  files:
    go.mod: |
      module example.com/app

      go 1.22
    api/handlers.go: |
      package api

      type Public struct{}

      func (p *Public) Status() {}

      type Admin struct{}

      func (a *Admin) Status() {}
    api/routes.go: |
      package api

      func MountPublic(handle func(string, func()), h *Public) { handle("/status", h.Status) }

      func MountAdmin(handle func(string, func()), h *Admin) { handle("/status", h.Status) }

      func Warm() {
          h := &Public{}
          go func() { h.Status() }()
      }
  target: api/handlers.go::Public.Status
  direct: [api/routes.go::MountPublic, api/routes.go::Warm]
  never: [api/routes.go::MountAdmin]

- name: go/method-on-generic-type
  why: Type arguments on a receiver or a constructor call must not hide which type a method belongs to.
  files:
    go.mod: |
      module example.com/app

      go 1.22
    set/set.go: |
      package set

      type Set[T comparable] struct{ items map[T]bool }

      func New[T comparable]() *Set[T] { return &Set[T]{items: map[T]bool{}} }

      func (s *Set[T]) Add(item T) { s.items[item] = true }
    crawl/crawl.go: |
      package crawl

      import (
          "sync"

          "example.com/app/set"
      )

      func Visit(seen *set.Set[string], url string) { seen.Add(url) }

      func Seed() {
          ids := set.New[int]()
          ids.Add(1)
      }

      func Spawn(wg *sync.WaitGroup) { wg.Add(1) }
  target: set/set.go::Set.Add
  direct: [crawl/crawl.go::Visit, crawl/crawl.go::Seed]
  never: [crawl/crawl.go::Spawn]
