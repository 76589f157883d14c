name: Django REST framework
language: python
imports: [rest_framework]
---
modules:
  rest_framework.fields: rest_framework.serializers
  rest_framework.relations: rest_framework.serializers

closed:
  - extras: true
    unlisted: ["_*"]
    types:
      - rest_framework.generics.*
      - rest_framework.mixins.*
      - rest_framework.permissions.BasePermission
      - rest_framework.serializers.Field
      - rest_framework.serializers.*Serializer
      - rest_framework.test.*TestCase
      - rest_framework.views.APIView
      - rest_framework.viewsets.*

decorators:
  - keep: [signature]
    names: [rest_framework.decorators.action]

type_arguments:
  - types: [rest_framework.serializers.BaseSerializer]
    members: [Meta.model]
  - types: [rest_framework.generics.GenericAPIView]
    members: [queryset.model, serializer_class.Meta.model]

names:
  - bases: [rest_framework.serializers.ModelSerializer]
    variables: [Meta.fields, Meta.exclude]
    also_of: [outer]
    of: [class.model]
    proves: true
  - bases: [rest_framework.serializers.ModelSerializer]
    variables: [Meta.read_only_fields, Meta.extra_kwargs]
    also_of: [outer]
    of: [class.model]
  - {calls: [rest_framework.serializers.BaseSerializer.save], at: [keywords], of: [receiver.Meta.model]}
  - {calls: [rest_framework.serializers.Field], at: [argument.source], of: [class.Meta.model], path: .}
  - {calls: [rest_framework.serializers.SerializerMethodField], at: [argument.0, argument.method_name], of: [class]}
  - calls: [rest_framework.serializers.SerializerMethodField]
    at: [member]
    unless: [argument.0, argument.method_name]
    add_prefix: get_
    of: [class]
  - {bases: [rest_framework.serializers.Serializer], methods: validate_, also_of: [class], of: [class.Meta.model, class]}
  - {calls: [rest_framework.serializers.SlugRelatedField], at: [argument.slug_field], of: [argument.queryset.model], path: __}
  - bases: [rest_framework.generics.GenericAPIView]
    variables: [filterset_fields, lookup_field, ordering, ordering_fields, search_fields]
    of: [class.queryset.model, class.serializer_class.Meta.model]
    path: __
    through: model
    prefixes: "-^=@$"
    fields_only: true

hooks:
  - bases: [rest_framework.serializers.Field]
    overrides: true
    members: [get_*, Meta.*]
  - bases: [rest_framework.serializers.BaseSerializer]
    members: [validate, validate_*, to_internal_value]
    called_by: [rest_framework.serializers.BaseSerializer.is_valid]
  - bases: [rest_framework.serializers.BaseSerializer]
    members: [create, update]
    called_by: [rest_framework.serializers.BaseSerializer.save]
  - bases: [rest_framework.views.APIView]
    members: [list, create, retrieve, update, partial_update, destroy, perform_*, filterset_*, ordering*, search_fields]
  - decorated: [rest_framework.decorators.action]
  - bases: [rest_framework.permissions.*]
    members: [has_permission, has_object_permission]
  - bases: [rest_framework.authentication.*]
    members: [authenticate, authenticate_*, keyword, model]
  - bases: [rest_framework.filters.*]
    members: [filter_queryset, get_*]
  - bases: [rest_framework.pagination.*]
    members: [paginate_queryset, get_*, page_size*, max_*]
  - bases: [rest_framework.throttling.*]
    members: [allow_request, get_*, wait]
  - bases: [rest_framework.renderers.*, rest_framework.parsers.*]
    members: [render, parse]
