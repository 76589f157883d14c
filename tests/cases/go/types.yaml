- name: go/values-that-no-longer-fit
  why: Named types, pointers, nil and type arguments. A constant fits any type of its kind.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    cart.go: |
      package shop

      type ID = string
      type Cart struct {
      	Count int
      	Tags  map[string]int
      	Lines []Line
      }
      type Line struct{}
      type Page[T any] struct{}

      func Find(id ID)             {}
      func Wait(span int) {}
      func Save(cart *Cart)     {}
      func Load() (Cart, error) { panic(0) }
      func Keep(cart *Cart)  {}
    sale.go: |
      package shop

      func Sell(name string, n int, tags map[string]int, lines []Line) (Cart, error) {
      	Find("a")
      	Find(name)
      	Wait(5)
      	cart := &Cart{
      		Count: n,
      	}
      	cart.Count = 3
      	cart.Tags = tags
      	cart.Lines = lines
      	Keep(cart)
      	Save(cart)
      	Save(nil)
      	loaded, err := Load()
      	return loaded, err
      }

      func List(page Page[int]) {}
  head:
    cart.go: |
      package shop

      type ID string
      type Cart struct {
      	Count int64
      	Tags  map[any]int
      	Lines []*Line
      }
      type Line struct{}
      type Page[T any, C any] struct{}

      func Find(id ID)             {}
      func Wait(span string) {}
      func Save(cart Cart)     {}
      func Load() (*Cart, error) { panic(0) }
      func Keep(cart any)  {}
  broken:
    sale.go:5: type-mismatch
    sale.go:6: type-mismatch
    sale.go:8: type-mismatch
    sale.go:11: type-mismatch
    sale.go:12: type-mismatch
    sale.go:14: type-mismatch
    sale.go:15: type-mismatch
    sale.go:17: type-mismatch
    sale.go:20: type-argument-count

- name: go/value-of-another-type
  why: A parameter became a pointer, and a value is still passed.
  base:
    go.mod: |
      module example.org/shop

      go 1.22
    cart.go: |
      package shop

      type Cart []int

      func Count(cart Cart) int { return len(cart) }
    badge.go: |
      package shop

      func Badge(cart Cart) int { return Count(cart) }
  head:
    cart.go: |
      package shop

      type Cart []int

      func Count(cart *Cart) int { return len(*cart) }
  broken:
    badge.go:3: type-mismatch

- name: go/operands-and-conditions
  why: Two kinds of number do not mix, but a constant suits both.
  base:
    go.mod: |
      module shop
    shop.go: |
      package shop
      type Cart struct{ ID int }
      func Count() int { return 1 }
      func Check() bool { panic(1) }
    use.go: |
      package shop
      func run(cart Cart, n int) {
      	println(cart.ID > 0)
      	println(Count() == n)
      	println(Count() == 1, Count()<<n, int(Count()) == n)
      	if Check() {
      	}
      }
  head:
    shop.go: |
      package shop
      type Cart struct{ ID string }
      func Count() int64 { return 1 }
      func Check() error { panic(1) }
  broken:
    use.go:3: operand-mismatch
    use.go:4: operand-mismatch
    use.go:6: condition-mismatch

- name: go/durations-and-callbacks
  why: A constant suits a duration, and a variable of another type does not.
  base:
    go.mod: |
      module dock
    dock.go: |
      package dock
      import "time"
      type Hook func(n int)
      func Watch(hook Hook) {}
      func Wait(span int) { _ = time.Second }
    use.go: |
      package dock
      func run(n int) {
      	Wait(n)
      	Wait(3)
      	Watch(func(n int) {})
      }
  head:
    dock.go: |
      package dock
      import "time"
      type Hook func(n int, why string)
      func Watch(hook Hook) {}
      func Wait(span time.Duration) { _ = time.Second }
  broken:
    use.go:3: type-mismatch
    use.go:5: type-mismatch

- name: go/named-types-in-operators-and-conditions
  why: A named type takes constants and conditions as its underlying type does.
  base:
    go.mod: |
      module dock
    dock.go: |
      package dock
      type Name string
      type Flag bool
      func Label() string { panic(1) }
      func IsOpen() bool { panic(1) }
      func Mark() uint8 { panic(1) }
    use.go: |
      package dock
      func run(mark uint8) {
      	if IsOpen() {
      		println(Label() == "a", Mark() == mark)
      	}
      }
  head:
    dock.go: |
      package dock
      type Name string
      type Flag bool
      func Label() Name { panic(1) }
      func IsOpen() Flag { panic(1) }
      func Mark() byte { panic(1) }
  broken: {}

- name: go/operand-becomes-a-pointer
  why: A constant goes with the value, and not with a pointer to it.
  base:
    go.mod: |
      module example.org/a
    a.go: "package a\n\ntype Cfg struct {\n\tRetries int\n\tName    string\n}\n"
    b.go: |+
      package a

      func More(c Cfg) bool { return c.Retries > 3 }
      func Anon(c *Cfg) bool { n := c.Name; return n == "" }

  head:
    a.go: "package a\n\ntype Cfg struct {\n\tRetries *int\n\tName    *string\n}\n"
  broken:
    b.go:3: operand-mismatch
    b.go:4: operand-mismatch

- name: go/arguments-of-generic-functions
  why: Any type meets `any`, and a named string meets `~string`. A number is still no slice.
  base:
    go.mod: "module example.org/dock\n"
    lists.go: |
      package dock
      func Unique[T comparable](list []T) []T { return list }
      func ToMap[T any, K comparable, V any](list []T, pair func(T) (K, V)) map[K]V { return nil }
      func Trim[S ~string](list []S) {}
  head:
    use.go: |
      package dock
      type Name string
      func use(texts []string, names []Name, count int) {
      	Unique(texts)
      	ToMap(texts, func(text string) (int, Name) { return 1, "" })
      	Trim(names)
      	Unique(count)
      }
  broken: {}
  suspect: {use.go:7: type-mismatch}
