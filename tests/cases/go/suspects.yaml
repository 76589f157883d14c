- name: go/method-gone-beside-an-embedded-outside-type
  why: The embedded type may have the method, and the template is only run.
  base:
    go.mod: |
      module example.org/dock

      go 1.22
    boat.go: "package dock\n\nimport \"example.com/orm\"\n\ntype Boat struct {\n\torm.Model\n\tBerthNumber int\n}\n\nfunc\
      \ (b *Boat) CastOff() {}\n"
    sail.go: |
      package dock

      func Sail(b *Boat) { b.CastOff() }
    boat.tmpl: |
      {{ .BerthNumber }}
      {{/* .BerthNumber */}}
  head:
    boat.go: "package dock\n\nimport \"example.com/orm\"\n\ntype Boat struct {\n\torm.Model\n}\n"
  suspect:
    sail.go:3: missing-member
    boat.tmpl:1: leftover-name
  broken: {}
