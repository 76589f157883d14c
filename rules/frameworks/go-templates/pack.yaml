name: Go templates
language: go
imports: [html/template, text/template]
# Their receivers are seldom typed: `var pages = template.Must(...)`.
methods: [ExecuteTemplate, ParseFiles, ParseFS, LoadHTMLFiles, HTML]
---
templates:
  - calls: [html/template.ParseFiles, text/template.ParseFiles, html/template.ParseFS, text/template.ParseFS, github.com/gin-gonic/gin.Engine.LoadHTMLFiles]
    every_argument: true
    untyped: true
  - calls: [html/template.Template.ExecuteTemplate, text/template.Template.ExecuteTemplate, github.com/gin-gonic/gin.Context.HTML]
    name: [argument.1]
    values: [argument.2]
    untyped: true
  # The files that a set was parsed from get the value too.
  - calls: [html/template.Template.ExecuteTemplate, text/template.Template.ExecuteTemplate]
    name: [receiver]
    values: [argument.2]
    only_values: true
  - calls: [html/template.Template.Execute, text/template.Template.Execute]
    name: [receiver]
    values: [argument.1]
    only_values: true
  - calls: [html/template.Template.Funcs, text/template.Template.Funcs]
    gives: filter
    values: [argument.0]
