- name: go/iota-and-field-order
  why: A constant's position is its value, and the order of fields is part of a struct.
  base:
    a.go: "package a\nconst (\n\tA = iota\n\tB\n\tC\n)\ntype P struct{ X, Y int }\ntype Q struct{ N int `json:\"n\"` }\n"
  head:
    a.go: "package a\nconst (\n\tA = iota\n\tB\n\tNew\n\tC\n)\ntype P struct{ Y, X int }\ntype Q struct{ N int `json:\"m\"` }\n"
  changes: {a.go::B: cosmetic, a.go::C: body, a.go::New: added, a.go::P: signature, a.go::Q.N: signature, a.go: cosmetic}
  broken: {}

- name: go/additions-leave-their-containers-alone
  why: New fields, methods, variables and functions with directives change neither their type nor their file.
  base:
    a.go: "package a\ntype S struct{}\ntype I interface{}\n"
  head:
    a.go: |
      package a
      import "fmt"
      type S struct{ a, b int }
      type I interface{ M() }
      var x, y = fmt.Sprint(), 2
      var f = func() {}
      const ( C, D = 1, 2 )
      type ( T int; U = T )
      //go:noinline
      func (S) M() {}
  changes: {a.go: cosmetic, a.go::S: cosmetic, a.go::I: cosmetic, a.go::S.b: added, a.go::f: added}
  broken: {}

- name: go/reformatted
  why: What gofmt, gofumpt and goimports rewrite is cosmetic.
  base:
    a.go: |
      // +build linux darwin

      package a
      import _ "b"
      import ("os"; _ "a")
      var (n = 0XFF; s = `a`)
      func g() {}
      func f(a int, b int, c interface{}) (error) { for ; (a<b) ; { a++; }; return os.Chmod(s, 0755) }
  head:
    a.go: |
      //go:build linux || darwin
      // +build linux darwin

      // Package a has a comment now.
      package a

      import (
      	_ "a"
      	_ "b"
      	"os"
      )

      var n = 0xff
      var s = "a"

      func f(a, b int, c any) error {
      	for a < b {
      		a++
      	}
      	return os.Chmod(
      		s,
      		0o755,
      	)
      }

      func g() {}
  changes: {}
  broken: {}

- name: go/build-tag-is-not-cosmetic
  why: A build constraint looks like a comment and decides whether the file is compiled at all.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    app/app.go: |
      package app

      var Verbose bool
    app/debug.go: |
      //go:build debug

      package app

      func init() {
      	Verbose = true
      }
  head:
    app/debug.go: |
      //go:build !release

      package app

      func init() {
      	Verbose = true
      }
  changes: {app/debug.go: body}
  broken: {}

- name: go/embed-directive-is-not-cosmetic
  why: An embed directive looks like a comment and supplies the value of the variable below it.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    site/site.go: |
      package site

      import _ "embed"

      //go:embed hello.txt
      var banner string

      func Banner() string {
      	return banner
      }
    site/hello.txt: |
      hello
    site/closed.txt: |
      closed
  head:
    site/site.go: |
      package site

      import _ "embed"

      //go:embed closed.txt
      var banner string

      func Banner() string {
      	return banner
      }
  changes: {site/site.go::banner: body}
  reaches: {site/site.go::Banner: 1}
  broken: {}

- name: go/moved-within-the-package
  why: A function and a method that move to another file of the same package are still found by every caller.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    cart/cart.go: |
      package cart

      type Cart struct{ Items []int }

      func (c Cart) Size() int {
      	return len(c.Items)
      }

      func Cents(amount float64) int {
      	return int(amount * 100)
      }
    app/app.go: |
      package app

      import "example.com/shop/cart"

      func Total(c cart.Cart) int {
      	return c.Size() * cart.Cents(1.5)
      }
  head:
    cart/cart.go: |
      package cart

      type Cart struct{ Items []int }
    cart/helpers.go: |
      package cart

      func (c Cart) Size() int {
      	return len(c.Items)
      }

      func Cents(amount float64) int {
      	return int(amount * 100)
      }
  changes: {cart/cart.go::Cents: moved, cart/cart.go::Cart.Size: moved}
  broken: {}

- name: go/platform-variant-changed-with-its-caller
  why: Each platform has its own function of the same name, so changing one cannot break the callers of the other.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    term/width_unix.go: |
      //go:build !windows

      package term

      func width() int { return 80 }

      func Columns() int { return width() }
    term/width_windows.go: |
      package term

      func width() int { return 120 }

      func Columns() int { return width() }
  head:
    term/width_windows.go: |
      package term

      func width(handle int) int { return 120 + handle }

      func Columns() int { return width(0) }
  changes: {term/width_windows.go::width: signature, term/width_windows.go::Columns: body}
  never: [term/width_unix.go::Columns]
  broken: {}

- name: go/moved-with-aliases-left-behind
  why: A type alias and a function variable keep the old package's names working.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    util/util.go: |
      package util

      type Money struct{ Cents int }

      func Double(n int) int {
      	return n * 2
      }
    app/app.go: |
      package app

      import "example.com/shop/util"

      func Total() util.Money {
      	return util.Money{Cents: util.Double(5)}
      }
  head:
    money/money.go: |
      package money

      type Money struct{ Cents int }

      func Double(n int) int {
      	return n + n
      }
    util/util.go: |
      package util

      import "example.com/shop/money"

      type Money = money.Money

      var Double = money.Double
  changes: {money/money.go::Double: added}
  reaches: {app/app.go::Total: 1}
  broken: {}

- name: go/type-renamed-with-methods
  why: Methods go with their renamed type, in whatever file they stand.
  base:
    go.mod: |
      module m
    a.go: |
      package m
      type T struct{ x int }
      func (t *T) M() int { return t.x }
    b.go: |
      package m
      func (t *T) N() int { return 2 }
  head:
    a.go: |
      package m
      type U struct{ x int }
      func (t *U) M() int { return t.x }
    b.go: |
      package m
      func (t *U) N() int { return 2 }
  changes: {'a.go::T': moved, 'a.go::T.M': moved, 'a.go::T.x': moved, 'b.go::T.N': moved}
  broken: {}

- name: go/initialisers-swapped
  why: Package variables are initialised in order, so the two values are exchanged.
  base:
    go.mod: |
      module m

      go 1.22
    ids.go: |
      package m

      var n int

      func next() int { n++; return n }

      var Read = next()
      var Write = next()
  head:
    ids.go: |
      package m

      var n int

      func next() int { n++; return n }

      var Write = next()
      var Read = next()
  changes: any
  broken: {}
