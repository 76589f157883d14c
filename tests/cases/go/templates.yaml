- name: go/field-that-a-template-reads
  why: It compiles, and the page fails at run time.
  base:
    go.mod: |
      module example.com/dock

      go 1.22
    page.go: |
      package dock

      import (
      	"html/template"
      	"io"
      )

      type Boat struct {
      	Berth int
      }

      func Page(w io.Writer, b Boat) error {
      	return template.Must(template.ParseFiles("boat.html")).Execute(w, b)
      }
    boat.html: |
      <p>{{ .Berth }}</p>
  head:
    page.go: |
      package dock

      import (
      	"html/template"
      	"io"
      )

      type Boat struct {
      	Slip int
      }

      func Page(w io.Writer, b Boat) error {
      	return template.Must(template.ParseFiles("boat.html")).Execute(w, b)
      }
  broken: {}
  suspect:
    boat.html:1: missing-member

- name: go/values-reach-defined-templates
  why: The dot follows a range, a variable and a call of a template. A deleted file is a suspect where it is named.
  base:
    go.mod: "module example.com/dock\n"
    boat.go: "package dock\ntype Boat struct{ Berth int }\ntype Dock struct{ Berth int; Boats []Boat }\n"
    pages.go: |
      package dock
      import "html/template"
      var pages = template.Must(template.New("").ParseFiles("web/dock.html", "web/row.tmpl",
      	"web/foot.html"))
    serve.go: |
      package dock
      func Serve(d Dock) { pages.ExecuteTemplate(nil, "dock.html", d) }
    web/dock.html: |
      {{ .Berth }} {{/* {{ range .Boats }}{{ .Berth }}{{ end }} */}}
      {{ range $at, $boat := .Boats }}{{ template "row" . }} {{ $.Berth }}
      {{ printf "%d}}" $boat.Berth }}
      {{ else }}{{ .Berth }}{{ end }}
      {{ template "foot" }}
    web/row.tmpl: '{{ define "row" }}{{ if gt .Berth 1 }}a{{ end }}{{ end }}'
    web/foot.html: '{{ define "foot" }}a{{ end }}'
  head:
    boat.go: "package dock\ntype Boat struct{ Slip string }\ntype Dock struct{ Berth int; Boats []Boat }\n"
    web/foot.html: null
  broken: {}
  suspect:
    web/dock.html:3: missing-member
    web/dock.html:5: missing-template
    web/row.tmpl:1: missing-member
    pages.go:4: stale-string
