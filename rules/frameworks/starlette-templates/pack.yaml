name: Starlette's templates
language: python
imports: [starlette.templating, fastapi.templating]
methods: [TemplateResponse]
---
templates:
  - calls: &render [starlette.templating.Jinja2Templates.TemplateResponse, fastapi.templating.Jinja2Templates.TemplateResponse]
    name: [argument.name, argument.1]
    values: [argument.context, argument.2]
  # Before version 0.29, the request was one of the values.
  - {calls: *render, name: [argument.0], values: [argument.context, argument.1]}
