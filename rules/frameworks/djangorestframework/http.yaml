# The routers of Django REST framework. `[slash]` is a slash unless the router has `trailing_slash=False`.
languages: [python]
cues: >-
  rest_framework|@action\(|Response\(\{
packages: [rest_framework]
strict_slash: true
settings:
  slash: [trailing_slash]
  detail: [detail]
  lookup: [lookup_url_kwarg, lookup_field]
  default_lookup: [pk]
  model: [queryset]
calls:
  - {does: router, names: [DefaultRouter], member: api-root}
  - {does: router, names: [SimpleRouter]}
  - {does: resource, names: [register], path: [0, prefix], handler: [1, viewset], name: [2, basename], name_format: "{}-"}
  - {does: link, names: [reverse, reverse_lazy], name: [0, viewname]}
  - {does: reply, names: [Response], body: [0], status: [1, status]}
decorators:
  - {does: action, names: [action], path: [url_path], name: [url_name], verbs: [0, methods], default_verbs: [GET], regex: true}
resources:
  list: {verb: GET, path: "", name: list, bases: [ListModelMixin, ModelViewSet, ReadOnlyModelViewSet]}
  create: {verb: POST, path: "", name: list, bases: [CreateModelMixin, ModelViewSet]}
  retrieve: {verb: GET, path: "{[lookup]}[slash]", name: detail, bases: [RetrieveModelMixin, ModelViewSet, ReadOnlyModelViewSet]}
  update: {verb: PUT, path: "{[lookup]}[slash]", name: detail, bases: [UpdateModelMixin, ModelViewSet]}
  partial_update: {verb: PATCH, path: "{[lookup]}[slash]", name: detail, bases: [UpdateModelMixin, ModelViewSet]}
  destroy: {verb: DELETE, path: "{[lookup]}[slash]", name: detail, bases: [DestroyModelMixin, ModelViewSet]}
