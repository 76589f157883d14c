- name: go/result-count
  why: A function gained an error result, and is still used as one value.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    stock.go: |
      package shop

      func InStock(id int) bool { return id > 0 }
    order.go: |
      package shop

      func Order(id int) string {
      	if !InStock(id) {
      		return "sold out"
      	}
      	return "ok"
      }
  head:
    stock.go: |
      package shop

      func InStock(id int) (bool, error) { return id > 0, nil }
  broken:
    order.go:4: value-count

- name: go/literal-without-keys
  why: A struct gained a field. Only the literal without keys must list it.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    size.go: |
      package shop

      type Size struct{ Width, Height int }
    boxes.go: |
      package shop

      func Small() Size { return Size{1, 2} }

      func Large() Size { return Size{Width: 8, Height: 9} }
  head:
    size.go: |
      package shop

      type Size struct{ Width, Height, Depth int }
  broken:
    boxes.go:3: positional-literal

- name: go/results-and-positions
  why: A statement, `defer` and a sole argument take any number of results. Swapped fields still compile.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    stock.go: |
      package shop

      type Size struct{ Width, Height int }
      type Page struct{ Items []int }

      var Limits = map[string]int{"day": 1}

      func List() []int { panic(1) }
      func Pair() (int, error) { panic(1) }
      func Save() error { panic(1) }
      func Rows() []string { panic(1) }
    use.go: |
      package shop

      import "fmt"

      func Ranged() {
      	items := List()
      	for range items {
      	}
      }
      func Assigned() { a, b := Pair(); fmt.Println(a, b) }
      func Returned() (int, error) { return Pair() }
      func Gone() bool { return Save() == nil }
      func Indexed() { fmt.Println(Rows()[0]) }
      func Swapped() []Size { return []Size{{1, 2}} }
      func Limit() int { return Limits["day"] }
      func Quiet() {
      	List()
      	defer List()
      	fmt.Println(List())
      }
  head:
    stock.go: |
      package shop

      type Size struct{ Height, Width int }
      type Page struct{ Items []int }

      var Limits = map[string]int{"daily": 1}

      func List() ([]int, error) { panic(1) }
      func Pair() int { panic(1) }
      func Save() { panic(1) }
      func Rows() Page { panic(1) }
  broken:
    use.go:6: value-count
    use.go:10: value-count
    use.go:11: value-count
    use.go:12: value-count
    use.go:13: unsupported-operation
  suspect:
    use.go:14: positional-literal
    use.go:15: lost-key
