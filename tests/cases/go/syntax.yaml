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

- name: go/new-of-a-field-of-an-item
  why: Since Go 1.26, `new` takes a value, and the call after it is still read.
  base:
    go.mod: "module example.org/dock\n"
    lib.go: "package dock\nfunc Berth() int { return 1 }\n"
    use.go: |
      package dock
      type Boat struct{ ID int }
      func use(boats []Boat) { _ = new(boats[0].ID); Berth() }
  head:
    lib.go: "package dock\n"
  broken: {use.go:3: missing-name}
