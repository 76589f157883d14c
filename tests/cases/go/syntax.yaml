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
