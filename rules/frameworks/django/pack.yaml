name: Django
language: python
imports: [django]
files: '(^|/)(manage|[aw]sgi|signals|(settings|models)(/[^/]+|_\w+)?|\w+_settings)\.py$'
# A migration describes the models as they were.
skip: '(^|/)migrations/'
---
modules:
  django.apps.config: django.apps
  django.contrib.admin.options: django.contrib.admin
  django.contrib.auth.base_user: django.contrib.auth.models
  django.core.management.base: django.core.management
  django.db.models.base: django.db.models
  django.db.models.fields: django.db.models
  django.db.models.fields.related: django.db.models
  django.db.models.manager: django.db.models
  django.db.models.query: django.db.models
  django.dispatch.dispatcher: django.dispatch
  django.forms.forms: django.forms
  django.forms.models: django.forms
  django.http.request: django.http
  django.template.library: django.template
  django.test.testcases: django.test
  django.views: django.views.generic
  django.views.generic.base: django.views.generic
  django.views.generic.detail: django.views.generic
  django.views.generic.edit: django.views.generic
  django.views.generic.list: django.views.generic

closed:
  # Other applications add relations to a model, and `as_view(...)` attributes to a view.
  - extras: true
    unlisted: ["_*"]
    types:
      - django.apps.AppConfig
      - django.contrib.auth.mixins.*
      - django.contrib.auth.models.Abstract*
      - django.contrib.auth.models.*Manager
      - django.contrib.auth.models.PermissionsMixin
      - django.core.management.BaseCommand
      - django.db.models.*Choices
      - django.db.models.Manager
      - django.db.models.Model
      - django.db.models.QuerySet
      - django.forms.*Form
      - django.test.*TestCase
      - django.utils.deprecation.MiddlewareMixin
      - django.views.generic.*
  - extras: true
    unlisted: ["_*", model]
    types: [django.contrib.admin.*Admin, django.contrib.admin.*Inline]

decorators:
  - keep: [signature]
    names:
      - django.contrib.admin.action
      - django.contrib.admin.display
      - django.contrib.admin.views.decorators.staff_member_required
      - django.contrib.auth.decorators.*
      - django.db.transaction.*
      - django.dispatch.receiver
      - django.template.Library.*
      - django.test.*_settings
      - django.test.tag
      - django.test.utils.*_settings
      - django.views.decorators.*.*
  - keep: [members]
    names:
      - django.contrib.admin.register
      - django.test.*_settings
      - django.test.tag
      - django.test.utils.*_settings
      - django.utils.decorators.method_decorator

labels:
  - bases: [django.db.models.Model]
    itself: self
    built_in:
      auth.user: django.contrib.auth.models.User
      auth.group: django.contrib.auth.models.Group

settings:
  - type: django.conf.Settings
    variable: DJANGO_SETTINGS_MODULE
    files: &settings '(^|/)(settings(/[^/]+|_\w+)?|\w+_settings)\.py$'

fields:
  - calls: [django.db.models.Field, django.db.models.ForeignKey]
    row_names: [obj, instance]

supplies:
  - calls: [django.db.models.ForeignKey, django.db.models.OneToOneField]
    name: ["{member}_id"]
  - calls: [django.db.models.ForeignKey, django.db.models.ManyToManyField]
    to: &related [argument.0, argument.to]
    name: ["{argument.related_name}", "{class:lower}_set"]
    value: [class]
    holder: django.db.models.RelatedManager
  - calls: [django.db.models.OneToOneField]
    to: *related
    name: ["{argument.related_name}", "{class:lower}"]
    value: [class]
  - calls: [django.db.models.ForeignKey, django.db.models.ManyToManyField]
    to: *related
    name: ["{argument.related_query_name}", "{argument.related_name}", "{class:lower}"]
    value: [class]
    only_in_names: true
  - calls: [django.db.models.Field]
    given: [choices]
    name: ["get_{member}_display"]
    method: true
  - {calls: &dates [django.db.models.DateField, django.db.models.DateTimeField], name: ["get_next_by_{member}"], value: [class], method: true}
  - {calls: *dates, name: ["get_previous_by_{member}"], value: [class], method: true}
  - calls: [django.db.models.QuerySet.annotate, django.db.models.QuerySet.alias, django.db.models.QuerySet.values]
    to: [receiver.model]
    name: ["{keyword}"]
  - calls: [django.db.models.Prefetch]
    to: [result]
    name: ["{argument.to_attr}"]
  - {calls: [django.forms.ByField.__setitem__], to: [receiver._form], name: ["{argument.0}"], only_in_names: true}
  - decorated: [django.contrib.admin.register]
    to: [itself]
    name: [model]
    value: [argument.0]
  - calls: [django.contrib.admin.AdminSite.register]
    to: [argument.1, argument.admin_class]
    name: [model]
    value: [argument.0]

type_arguments:
  - types: [django.db.models.QuerySet]
    holders: [django.db.models.Model]
    lenders: [get_queryset, model.objects]
  - types: [django.forms.BaseModelForm]
    members: [Meta.model]
  - types: [django.contrib.admin.BaseModelAdmin]
    members: [model]
  - types: [django.views.generic.SingleObjectMixin, django.views.generic.MultipleObjectMixin]
    members: [model, queryset.model, form_class.Meta.model]

names:
  # Queries
  - &lookup
    calls:
      - django.db.models.QuerySet.filter
      - django.db.models.QuerySet.exclude
      - django.db.models.QuerySet.get
      - django.db.models.QuerySet.aget
      - django.db.models.QuerySet.update
      - django.db.models.QuerySet.aupdate
      - django.db.models.QuerySet.*_or_create
    at: [keywords]
    ignore: [defaults, create_defaults]
    of: [receiver.model]
    path: __
    through: model
    prefixes: "-"
    fields_only: true
    guess: true
    proves: true
  - <<: *lookup
    calls: [django.shortcuts.*get_*_or_404]
    of: [argument.0.model, argument.0]
  - <<: *lookup
    calls:
      - django.db.models.QuerySet.aggregate
      - django.db.models.QuerySet.aaggregate
      - django.db.models.QuerySet.alias
      - django.db.models.QuerySet.annotate
      - django.db.models.QuerySet.defer
      - django.db.models.QuerySet.distinct
      - django.db.models.QuerySet.*earliest
      - django.db.models.QuerySet.*latest
      - django.db.models.QuerySet.only
      - django.db.models.QuerySet.order_by
      - django.db.models.QuerySet.select_related
      - django.db.models.QuerySet.values*
    at: [arguments]
  - <<: *lookup
    calls: [django.db.models.QuerySet.prefetch_related]
    at: [arguments]
    fields_only: false
  - <<: *lookup
    calls: [django.db.models.QuerySet.date*s]
    at: [argument.0]
  - <<: *lookup
    calls: [django.db.models.QuerySet.*bulk_update, django.db.models.QuerySet.*bulk_create, django.db.models.QuerySet.*in_bulk]
    at: [argument.1, argument.fields, argument.update_fields, argument.unique_fields, argument.field_name]
  - <<: *lookup
    calls: [django.db.models.Model.*save, django.db.models.Model.*refresh_from_db]
    at: [argument.update_fields, argument.fields]
    of: [receiver]
  # A new row also takes a property's name.
  - {calls: [django.db.models.Model], at: [keywords], of: [result], proves: true}
  - {calls: [django.db.models.QuerySet.create, django.db.models.QuerySet.acreate], at: [keywords], of: [receiver.model], proves: true}
  - {calls: [django.db.models.QuerySet.*_or_create], at: [keys.defaults, keys.create_defaults], of: [receiver.model]}
  # Expressions, which are about the model of the query that they stand in
  - <<: *lookup
    calls: [django.db.models.Q, django.db.models.When]
    ignore: [then, condition, _connector, _negated]
    of: []
  - <<: *lookup
    calls:
      - django.db.models.F
      - django.db.models.Avg
      - django.db.models.Count
      - django.db.models.Max
      - django.db.models.Min
      - django.db.models.StdDev
      - django.db.models.Sum
      - django.db.models.Variance
      - django.db.models.functions.Coalesce
      - django.db.models.functions.Concat
      - django.db.models.functions.Greatest
      - django.db.models.functions.Least
    at: [arguments]
    of: []
  - <<: *lookup
    calls: [django.db.models.functions.*, django.db.models.Prefetch]
    at: [argument.0]
    of: []
    fields_only: false
  - <<: *lookup
    calls: [django.db.models.Window, django.db.models.When]
    at: [argument.partition_by, argument.order_by, argument.then]
    of: []
  # Models
  - {calls: [django.db.models.Options.get_field], at: [argument.0], of: [receiver.model], fields_only: true, proves: true}
  - <<: *lookup
    calls: [django.db.models.RelatedField]
    at: [argument.to_field, keys.limit_choices_to]
    of: [result.related_model]
  - <<: *lookup
    calls: [django.db.models.Index, django.db.models.*Constraint]
    at: [arguments, argument.fields, argument.include]
    of: [outer]
  - <<: *lookup
    calls: []
    bases: [django.db.models.Model]
    variables: [Meta.ordering, Meta.unique_together, Meta.get_latest_by, Meta.order_with_respect_to]
    of: [outer]
  - bases: [django.contrib.auth.models.AbstractBaseUser]
    variables: [USERNAME_FIELD, EMAIL_FIELD, REQUIRED_FIELDS]
    of: [class]
  - means: label
    calls: [django.db.models.RelatedField]
    at: [argument.0, argument.to, argument.through]
    ignore: [self]
  - means: label
    calls: [django.dispatch.receiver, django.dispatch.Signal.connect]
    at: [argument.sender]
  - {means: label, calls: [django.apps.Apps.get_model], at: [argument.0]}
  - {means: label, variables: ["*_MODEL"], files: *settings}
  # Forms, views and the admin
  - bases: [django.forms.BaseModelForm]
    variables: [Meta.fields]
    also_of: [outer]
    of: [class.model]
    fields_only: true
    proves: true
  # The method `clean_email` runs only while there is a field `email`.
  - {bases: [django.forms.Form], methods: clean_, of: [class], fields_only: true}
  - {bases: [django.forms.BaseModelForm], methods: clean_, also_of: [class], of: [class.Meta.model], fields_only: true}
  - bases: [django.forms.BaseModelForm]
    variables: [Meta.exclude, Meta.widgets, Meta.labels, Meta.help_texts, Meta.error_messages, Meta.field_classes]
    also_of: [outer]
    of: [class.model]
    fields_only: true
  - calls: [django.forms.ByField.__getitem__, django.forms.ByField.get]
    at: [argument.0]
    also_of: [receiver._form]
    of: [receiver._form.Meta.model, receiver._form]
    fields_only: true
    in_guards: true
  - calls: [django.forms.BaseForm.__getitem__, django.forms.BaseForm.add_error]
    at: [argument.0]
    also_of: [receiver]
    of: [receiver.Meta.model, receiver]
    fields_only: true
    in_guards: true
  - {calls: [django.forms.modelform*_factory], at: [argument.fields], unless: [argument.form], of: [argument.0], proves: true}
  - {calls: [django.forms.inlineformset_factory], at: [argument.fields], unless: [argument.form], of: [argument.1], proves: true}
  - {<<: *lookup, calls: [django.contrib.admin.display], at: [argument.ordering], of: [class.model], guess: false}
  - bases: [django.views.generic.SingleObjectMixin, django.views.generic.MultipleObjectMixin]
    variables: [fields, slug_field, ordering]
    of: [class.model]
    path: __
    prefixes: "-"
    fields_only: true
  - bases: [django.contrib.admin.BaseModelAdmin]
    variables: [list_display, list_display_links, readonly_fields]
    also_of: [class]
    of: [class.model]
    path: __
    proves: true
  - <<: *lookup
    calls: []
    bases: [django.contrib.admin.BaseModelAdmin]
    variables:
      [autocomplete_fields, date_hierarchy, filter_horizontal, filter_vertical, list_editable, list_filter,
       list_select_related, ordering, raw_id_fields, search_fields]
    of: [class.model]
    prefixes: "-^=@"
  - bases: [django.contrib.admin.BaseModelAdmin]
    variables: [fields, fieldsets, exclude, prepopulated_fields]
    ignore: [fields, classes, description]
    also_of: [class]
    of: [class.model]
  - {bases: [django.contrib.admin.BaseModelAdmin], variables: [actions], of: [class]}
  # Dotted paths
  - {means: symbol, variables: ["*"], files: *settings}
  - {means: symbol, variables: [INSTALLED_APPS, "*_APPS"], files: *settings, bare: true}
  - {means: symbol, variables: [handler400, handler403, handler404, handler500], files: 'urls\.py$'}
  - {means: symbol, calls: [django.utils.module_loading.import_string, django.urls.include], at: [argument.0]}

hooks:
  - bases: [django.db.models.Model]
    overrides: true
    members: [__str__, get_absolute_url, natural_key, Meta.*]
  - bases: [django.db.models.Model]
    members: [save]
    called_by: [django.db.models.QuerySet.create, django.db.models.QuerySet.*_or_create]
    of: [receiver.model]
  - bases: [django.db.models.Model]
    members: [clean, clean_fields, validate_unique]
    called_by: [django.db.models.Model.full_clean]
  - bases: [django.forms.BaseForm]
    members: [clean, clean_*]
    called_by: [django.forms.BaseForm.is_valid, django.forms.BaseForm.full_clean]
  - bases: [django.forms.BaseForm]
    overrides: true
    members: [Meta.*]
  - bases: [django.db.models.QuerySet, django.apps.AppConfig, django.core.management.BaseCommand]
    overrides: true
  - bases: [django.contrib.admin.BaseModelAdmin]
    overrides: true
    members: [model]
  - bases: [django.views.generic.View]
    overrides: true
    members: [get, post, put, patch, delete, head]
  - bases: [django.utils.deprecation.MiddlewareMixin]
    members: [process_*]
  - bases: [django.db.models.Field]
    members: [contribute_to_class, deconstruct, db_type, formfield, from_db_value, get_*prep_*, pre_save, to_python]
  - bases: [django.forms.*Field, django.forms.*Input, django.forms.*Widget, django.forms.Select, django.forms.Textarea]
    members: [clean, format_value, get_context, prepare_value, render, to_python, validate, value_from_datadict]
  - bases: [django.contrib.syndication.views.Feed]
    members: [__call__, get_object, get_context_data, title, link, description, feed_*, items, item_*]
  - bases: [django.contrib.sitemaps.Sitemap]
    members: [items, location, lastmod, changefreq, priority]
  - bases: [django.contrib.admin.SimpleListFilter]
    members: [lookups, queryset]
  - bases: [django.contrib.auth.backends.*]
    members: [authenticate, configure_user, get_*, has_*, user_can_authenticate]
  - bases: [django.template.Node]
    members: [render]

events:
  - handlers:
      - {decorated: [django.dispatch.receiver], key: &signal [argument.0, argument.signal]}
      - {calls: [django.dispatch.Signal.connect], key: [receiver], handler: &handler [argument.0, argument.receiver]}
    publishers:
      - {calls: [django.dispatch.Signal.*send*], key: [receiver]}
  - handlers:
      - {bases: [django.core.management.BaseCommand], key: [file], handler: [itself.handle]}
    publishers:
      - {calls: [django.core.management.call_command], key: [argument.0]}
  - by_type: true
    handlers:
      - {decorated: [django.dispatch.receiver], key: [argument.sender], when: {argument.0: [django.db.models.signals.*_save]}}
      - calls: [django.dispatch.Signal.connect]
        key: [argument.sender, argument.1]
        handler: *handler
        when: {receiver: [django.db.models.signals.*_save]}
    publishers:
      - {calls: [django.db.models.Model.save, django.db.models.Model.asave], key: [receiver]}
      - calls: [django.db.models.QuerySet.create, django.db.models.QuerySet.acreate, django.db.models.QuerySet.*_or_create]
        key: [receiver.model]
  - by_type: true
    handlers:
      - {decorated: [django.dispatch.receiver], key: [argument.sender], when: {argument.0: [django.db.models.signals.*_delete]}}
      - calls: [django.dispatch.Signal.connect]
        key: [argument.sender, argument.1]
        handler: *handler
        when: {receiver: [django.db.models.signals.*_delete]}
    publishers:
      - {calls: [django.db.models.Model.*delete], key: [receiver]}
      - {calls: [django.db.models.QuerySet.*delete], key: [receiver.model]}

entry_points:
  - {kind: command, bases: [django.core.management.BaseCommand], members: [handle]}

templates:
  - calls: [django.shortcuts.render]
    name: [argument.1, argument.template_name]
    values: [argument.2, argument.context]
    wrapped: true
  - calls: [django.template.response.TemplateResponse]
    name: [argument.1, argument.template]
    values: [argument.2, argument.context]
  - calls:
      - django.template.loader.render_to_string
      - django.template.loader.get_template
      - django.template.response.SimpleTemplateResponse
    name: [argument.0, argument.template_name, argument.template]
    values: [argument.1, argument.context]
  - {calls: [django.template.backends.django.Template.render], name: [receiver], values: [argument.0], only_values: true}
  - {calls: [django.views.generic.View.as_view], given: [template_name], name: [argument.template_name]}
  - bases: [django.views.generic.TemplateResponseMixin, django.forms.*, django.forms.*.*, django.contrib.admin.*, django.contrib.auth.views.*]
    members: [template_name, template_name_*, "*_template", "*_template_name", template]
    instances: {view: "", object: model, "*": model, form: form_class}
  - decorated: [django.template.Library.inclusion_tag]
    name: [argument.0, argument.filename]
    values: [itself]
  - {decorated: [django.template.Library.filter], gives: filter, name: [argument.name, argument.0]}
  - {calls: [django.template.Library.filter], gives: filter, name: [argument.0], function: [argument.1, argument.0]}
  - decorated: [django.template.Library.simple_tag, django.template.Library.simple_block_tag, django.template.Library.inclusion_tag]
    gives: tag
    name: [argument.name]
  - {decorated: [django.template.Library.tag], gives: tag, name: [argument.name, argument.0]}
  - {calls: [django.template.Library.tag], gives: tag, name: [argument.0], function: [argument.1, argument.0]}
