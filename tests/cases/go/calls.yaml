- name: go/results-as-arguments
  why: One call's results fill another's parameters, so the count is that of the results. A slice that is spread proves nothing.
  base:
    go.mod: "module example.com/shop\n"
    a.go: "package a\nfunc add(a int) {}\nfunc sum(all ...int) {}\n"
    b.go: |
      package a
      func one() int { return 1 }
      func two() (int, int) { return 1, 2 }
      func short() { add(one()) }
      func fits(all []int) { sum(all...) }
  head:
    a.go: "package a\nfunc add(a, b int) {}\nfunc sum(all ...int) {}\nfunc full() { add(two()) }\n"
  changes: {a.go::add: signature}
  broken:
    b.go:4: argument-mismatch

- name: go/parameter-added
  why: Calls from the same package and through an aliased import both break.
  base:
    go.mod: |
      module example.com/shop

      go 1.21
    pricing/price.go: |
      package pricing

      func Price(item int) int {
      	return item
      }
    pricing/bulk.go: |
      package pricing

      func Bulk(item int) int {
      	return 10 * Price(item)
      }
    cart/cart.go: |
      package cart

      import p "example.com/shop/pricing"

      func Total() int {
      	return p.Price(10)
      }
  head:
    pricing/price.go: |
      package pricing

      func Price(item, tax int) int {
      	return item + tax
      }
  changes: {pricing/price.go::Price: signature}
  reaches: {pricing/bulk.go::Bulk: 1, cart/cart.go::Total: 1}
  broken:
    cart/cart.go:6: argument-mismatch
    pricing/bulk.go:4: argument-mismatch

- name: go/generic-method
  why: Its type parameter is no missing name, and its arguments are counted.
  base:
    go.mod: |
      module m
    a.go: |
      package m

      type S struct{}
  head:
    b.go: "package m\n\nfunc (S) Map[U any](u U) U { return u }\n\nfunc Use(s S) {\n\ts.Map[int](1)\n\ts.Map(1, 2)\n}\n"
  broken:
    b.go:7: argument-mismatch
