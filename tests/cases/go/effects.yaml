- name: go/keyed-struct-reordered
  why: The type is private, has no tags, and every literal of it has keys.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    go.mod: |
      module example.org/dock

      go 1.22
    span.go: |
      package dock

      type span struct{ from, to int }
    use.go: |
      package dock

      func Length() int { s := span{from: 1, to: 4}; return s.to - s.from }
  head:
    span.go: |
      package dock

      type span struct{ to, from int }
  risk: LOW
  broken: {}

- name: go/struct-reordered-under-a-positional-literal
  why: The literal still compiles, and its values are exchanged.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    go.mod: |
      module example.org/dock

      go 1.22
    span.go: |
      package dock

      type span struct{ from, to int }
    use.go: |
      package dock

      func Length() int { s := span{1, 4}; return s.to - s.from }
  head:
    span.go: |
      package dock

      type span struct{ to, from int }
  risk: CRITICAL
  broken: {}
  suspect:
    use.go:3: positional-literal
