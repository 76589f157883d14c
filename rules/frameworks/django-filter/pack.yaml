name: django-filter
language: python
imports: [django_filters]
---
names:
  - bases: &sets [django_filters.FilterSet, django_filters.*.FilterSet]
    variables: [Meta.fields]
    also_of: [outer]
    of: [class.model]
    path: __
    through: model
  - {calls: &filters [django_filters.*Filter, django_filters.*.*Filter], at: [argument.field_name], of: [class.Meta.model], path: __, through: model}
  - {calls: *filters, at: [argument.method], of: [class]}

hooks:
  - {bases: *sets, members: [Meta.*, filter_queryset, qs]}
