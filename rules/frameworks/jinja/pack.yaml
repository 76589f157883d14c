name: Jinja
language: python
imports: [jinja2]
---
templates:
  - {calls: [jinja2.Environment.get_template], name: [argument.0, argument.name], untyped: true, wrapped: true}
  - calls: [jinja2.Template.render, jinja2.Template.render_async, jinja2.Template.generate, jinja2.Template.stream]
    name: [receiver]
    values: [argument.0]
    keywords: true
    only_values: true
  - {calls: [jinja2.Environment.globals.update], receiver: globals, gives: global, values: [argument.0], keywords: true}
  - {calls: [jinja2.Environment.filters.update], receiver: filters, gives: filter, values: [argument.0], keywords: true}
  - &assigned
    calls: [jinja2.Environment.filters.__setitem__]
    receiver: filters
    gives: filter
    name: [argument.0]
    function: [argument.1]
  - {<<: *assigned, calls: [jinja2.Environment.globals.__setitem__], receiver: globals, gives: global}
