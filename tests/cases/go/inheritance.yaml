- name: go/interface-gains-a-method
  why: A type that is used as the interface now lacks a method. One that only looked like it, and one with an outside base, do not.
  base:
    go.mod: "module example.com/shop\n"
    app/app.go: |
      package app
      type Store interface{ Put(key string) }
      func Use(s Store) {}
    disk/disk.go: |
      package disk
      import "example.org/db"
      type Disk struct{}
      func (d *Disk) Put(key string) {}
      type Alike struct{}
      func (Alike) Put(key string) {}
      type Remote struct{ db.Conn }
      type Asserted struct{}
      func (Asserted) Put(key string) {}
    main.go: |
      package main
      import ("example.com/shop/app"; "example.com/shop/disk")
      var _ app.Store = (*disk.Asserted)(nil)
      func main() {
      	app.Use(&disk.Disk{})
      	app.Use(disk.Remote{})
      }
  head:
    app/app.go: |
      package app
      type Store interface{ Put(key string); Close() error }
      func Use(s Store) {}
  changes: {app/app.go::Store.Close: added}
  broken:
    disk/disk.go:3: missing-method
    disk/disk.go:8: missing-method

- name: go/interface-method-changes-a-type
  why: A method with the right name and another parameter type does not implement the interface.
  base:
    go.mod: "module example.com/shop\n"
    app/app.go: "package app\ntype Store interface{ Put(key string) }\nfunc Use(s Store) {}\n"
    disk/disk.go: |
      package disk
      import "example.org/db"
      type Disk struct{}
      func (d *Disk) Put(key string) {}
      type Alike struct{}
      func (Alike) Put(key string) {}
      type Remote struct{ db.Conn }
      type Asserted struct{}
      func (Asserted) Put(key string) {}
    main.go: |
      package main
      import ("example.com/shop/app"; "example.com/shop/disk")
      var _ app.Store = (*disk.Asserted)(nil)
      func main() {
      	app.Use(&disk.Disk{})
      	app.Use(disk.Remote{})
      }
  head:
    app/app.go: "package app\ntype Store interface{ Put(key []byte) }\nfunc Use(s Store) {}\n"
  changes: {app/app.go::Store.Put: signature}
  broken:
    disk/disk.go:3: missing-method
    disk/disk.go:8: missing-method

- name: go/standard-base-is-known
  why: An embedded mutex cannot supply a removed method, while an embedded type from another module can.
  base:
    go.mod: "module example.com/shop\n"
    a.go: |
      package a
      import ("sync"; "example.org/db")
      type Safe struct{ sync.RWMutex }
      type Open struct{ *db.Conn }
      func use(s *Safe, o Open) {
      	s.Lock()
      	s.Reset()
      	o.Reset()
      }
    b.go: "package a\nfunc (*Safe) Reset() {}\nfunc (Open) Reset() {}\n"
  head: {b.go: null}
  changes: {b.go::Safe.Reset: removed}
  broken:
    a.go:7: missing-member

- name: go/promoted-through-embedding
  why: A removed field or method is still reachable when an embedded type supplies it, from the repository or from outside.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    store/store.go: |
      package store

      import "sync"

      type Store struct {
      	mu sync.Mutex
      	ID int
      }

      func (s *Store) Lock() { s.mu.Lock() }
    app/app.go: |
      package app

      import "example.com/shop/store"

      func Claim(s *store.Store) int {
      	s.Lock()
      	return s.ID
      }
  head:
    store/store.go: |
      package store

      import "sync"

      type Meta struct{ ID int }

      type Store struct {
      	sync.Mutex
      	Meta
      }
  changes: {store/store.go::Store.Lock: removed, store/store.go::Meta: added}
  reaches: {app/app.go::Claim: 1}
  broken: {}

- name: go/shallowest-member-is-promoted
  why: A method one level down hides its namesake two levels down, whichever is embedded first.
  files:
    a.go: |
      package a
      type Deep struct{}
      func (Deep) Name() {}
      type Middle struct{ Deep }
      type Near struct{}
      func (Near) Name() {}
      type Outer struct{ Middle; Near }
      func promoted(o Outer) { o.Name() }
      func spelled(o Outer) { o.Middle.Name() }
  target: a.go::Deep.Name
  direct: [a.go::spelled]
  never: [a.go::promoted]

- name: go/dispatch-by-signature
  why: An interface reaches the types with its exact methods, through embedded interfaces and constraints too.
  files:
    disk.go: "package a\ntype Disk struct{}\nfunc (Disk) Put(key string) error { return nil }\nfunc (Disk) Close() error { return nil }\n"
    use.go: |
      package a
      import "io"
      type Putter interface{ Put(string) error }
      type Store interface{ Putter; io.Closer }
      type Numbered interface{ Put(int) error }
      type Pool[T Putter] struct{ one T }
      func embedded(s Store) { s.Put("") }
      func constrained[T Putter](s T) { s.Put("") }
      func (p Pool[E]) Fill() { p.one.Put("") }
      func numbered(n Numbered) { n.Put(1) }
  target: disk.go::Disk.Put
  direct: [use.go::embedded, use.go::constrained, use.go::Pool.Fill]
  never: [use.go::numbered]

- name: go/implicit-interface-dispatch
  why: A call through an interface reaches a pointer type that has all of its methods, and not a type that has only some.
  files:
    go.mod: |
      module example.com/app

      go 1.22
    disk/disk.go: |
      package disk

      type Store struct{}

      func (s *Store) Put(key string) error { return nil }

      func (s *Store) Has(key string) bool { return false }
    app/app.go: |
      package app

      type Storage interface {
          Put(key string) error
          Has(key string) bool
      }

      type Queue interface {
          Put(key string) error
          Drain()
      }

      type Service struct {
          storage Storage
          queue   Queue
      }

      func (s *Service) Upload(key string) error { return s.storage.Put(key) }

      func (s *Service) Schedule(key string) error { return s.queue.Put(key) }
  target: disk/disk.go::Store.Put
  direct: [app/app.go::Service.Upload]
  never: [app/app.go::Service.Schedule]

- name: go/promoted-method
  why: A method promoted from an embedded struct belongs to that struct unless the outer type declares its own.
  files:
    go.mod: |
      module example.com/app

      go 1.22
    base/base.go: |
      package base

      type Worker struct{}

      func (w *Worker) Stop() {}
    jobs/jobs.go: |
      package jobs

      import "example.com/app/base"

      type Mailer struct{ *base.Worker }

      type Indexer struct{ base.Worker }

      func (i *Indexer) Stop() {}

      func StopMailer(m *Mailer) { m.Stop() }

      func StopIndexer(i *Indexer) { i.Stop() }
  target: base/base.go::Worker.Stop
  direct: [jobs/jobs.go::StopMailer]
  never: [jobs/jobs.go::StopIndexer]
