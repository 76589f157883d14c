- name: python/django-member-that-only-a-template-reads
  why: The page goes blank there.
  base:
    depot/__init__.py: ''
    depot/models.py: |
      from django.db import models

      class Parcel(models.Model):
          due = models.DateField()

          def label(self):
              return "parcel"
    depot/views.py: |
      from django.shortcuts import render
      from depot.models import Parcel

      def sheet(request, parcel: Parcel):
          return render(request, "sheet.html", {"parcel": parcel})
    templates/sheet.html: |
      <h1>{{ parcel.label }}</h1>
  head:
    depot/models.py: |
      from django.db import models

      class Parcel(models.Model):
          due = models.DateField()
  reaches:
    templates/sheet.html: 1
  broken: {}
  suspect:
    templates/sheet.html:1: missing-member

- name: python/values-reach-templates-through-loops-includes-and-views
  why: Each place reads the lost field of a Boat. Another type's namesake, a comment and a new attribute stay quiet.
  base:
    boats.py: |
      class Boat:
          berth = 1
      class Slip:
          berth = 1
          def boats(self) -> list[Boat]: ...
    views.py: |
      from django import template
      from django.shortcuts import render
      from django.views.generic import DetailView
      from boats import Boat, Slip
      register = template.Library()
      def dock(request):
          context = {"slip": Slip()}
          return render(request, "dock/all.html", context)
      class One(DetailView):
          model = Boat
          template_name = "dock/one.html"
      @register.inclusion_tag("dock/tag.html")
      def badge(): return {"vessel": Boat()}
      def show(request, name, values): return render(request, name, values)
      def page(request, values): return render(request, "dock/fixed.html", values)
      def both(request): return show(request, "dock/passed.html", {"a": Boat()}) or page(request, {"b": Boat()})
    templates/dock/passed.html: "{{ a.berth }}"
    templates/dock/fixed.html: "{{ b.berth }}"
    templates/dock/all.html: |
      {% extends "base.html" %}{{ slip.berth }} {# {{ slip.boats.0.berth }} #}
      {% for boat in slip.boats %}{% include "dock/row.html" with first=boat %}
      {% with own=boat %}{% if own.berth > 1 %}{% endif %}{% endwith %}{% endfor %}
    templates/dock/row.html: "{{ boat.berth|default:'-' }}\n{% url 'a' first.berth %}\n"
    templates/dock/one.html: "{{ object.berth }}\n{{ boat.berth }}\n"
    templates/dock/tag.html: "{{ vessel.berth }}\n"
    templates/base.html: "{% for each in slip.boats %}{{ each.berth }}{% endfor %}\n"
  head:
    boats.py: |
      class Boat:
          place = 2
      class Slip:
          berth = 1
          def boats(self) -> list[Boat]: ...
    templates/dock/tag.html: "{{ vessel.berth }}\n{{ vessel.set_by_a_view }}\n"
  broken: {}
  suspect:
    templates/dock/all.html:3: missing-member
    templates/dock/row.html:1: missing-member
    templates/dock/row.html:2: missing-member
    templates/dock/one.html:1: missing-member
    templates/dock/one.html:2: missing-member
    templates/dock/tag.html:1: missing-member
    templates/base.html:1: missing-member
    templates/dock/passed.html:1: missing-member
    templates/dock/fixed.html:1: missing-member

- name: python/templates-filters-and-macros-that-are-gone
  why: A deleted template under its renderer and its includer, a filter and a macro. What is optional or still there stays quiet.
  base:
    app.py: |
      from flask import Flask, render_template
      app = Flask(__name__)
      def about(): return render_template("about.html")
      def home(): return render_template("home.html")
    filters.py: |
      from app import app
      @app.template_filter("money")
      def as_money(value): ...
    templates/about.html: <p>About</p>
    templates/forms.html: "{% macro field(name) %}{{ name }}{% endmacro %}{% macro button() %}{% endmacro %}"
    templates/home.html: |
      {% include "about.html" %}
      {% include "about.html" ignore missing %} {% extends "from_a_package.html" %}
      {% from "forms.html" import field %}
      {% import "forms.html" as forms %}{{ forms.button() }}
      {{ 3 | money }} {% raw %}{{ 3 | money }}{% endraw %}
  head:
    filters.py: ""
    templates/about.html: null
    templates/forms.html: "{% macro button() %}{% endmacro %}"
  broken: {}
  suspect:
    app.py:3: stale-string
    templates/home.html:1: missing-template
    templates/home.html:3: missing-member
    templates/home.html:5: missing-name

- name: python/edit-of-a-base-template
  why: It reaches what extends it and what renders that. A comment is cosmetic, and a page that is no template is nothing.
  base:
    app.py: |
      from fastapi.templating import Jinja2Templates
      pages = Jinja2Templates("templates")
      def home(request): return pages.TemplateResponse(request, "home.html", {})
    templates/base.html: "<h1>Dock</h1>{% block body %}{% endblock %}"
    templates/home.html: "{% extends 'base.html' %}\n"
    templates/torn.html: "{% if a %}{% endif %}"
    mail.txt.j2: "Dear {{ name }},\n"
    site/index.html: "<p>{{ old }}</p>"
  head:
    templates/base.html: "<h1>Harbour</h1>{% block body %}{% endblock %}"
    templates/home.html: "{# why #}\n{% extends 'base.html' %}\n"
    templates/torn.html: "{% if a %}{% endif"
    mail.txt.j2: "  Dear {{ name }},\n"
    site/index.html: "<p>{{ new </p>"
  changes: {templates/base.html: body, templates/torn.html: body, mail.txt.j2: body}
  reaches: {templates/home.html: 1, app.py::home: 2}
  gaps: [templates/torn.html]
  broken: {}

- name: python/value-that-a-view-no-longer-passes
  why: The renamed key is stale. One that is tested for, set another way, or passed by another view is not.
  base:
    app.py: |
      from flask import render_template
      def sheet(): return render_template("sheet.html", parcel=1, note=2, depot=3, clerk=4)
    other.py: |
      from flask import render_template
      def copy(): return render_template("sheet.html", clerk=4)
    templates/sheet.html: |
      {% if note %}{{ note }}{% endif %} {{ depot }} {{ clerk }}
      {{ parcel.label }}
  head:
    app.py: |
      from flask import render_template
      def sheet():
          more = {}
          more["depot"] = 3
          return render_template("sheet.html", item=1, **more)
  broken: {}
  suspect:
    templates/sheet.html:2: missing-template-value

- name: python/filter-and-global-assigned-to-the-environment
  why: The filter has another name now, and the global is still there.
  base:
    setup_pages.py: |
      from flask import Flask

      def plural(count): ...
      def today(): ...

      def prepare(app):
          app.jinja_env.filters["pluralize"] = plural
          app.jinja_env.globals["today"] = today
    templates/score.html: |
      <p>point{{ cost|pluralize }}</p>
      <p>{{ today() }}</p>
  head:
    setup_pages.py: |
      from flask import Flask

      def plural(count): ...
      def today(): ...

      def prepare(app):
          app.jinja_env.filters["plural"] = plural
          app.jinja_env.globals["today"] = today
  broken: {}
  suspect:
    templates/score.html:1: missing-name

- name: python/value-lost-behind-a-function-that-reads-the-template
  why: The repository's own function renders the page that it is given, from a folder that is only named like templates.
  base:
    mail.py: |
      from jinja2 import Template

      def render(name, context):
          return Template(open(f"email-templates/{name}").read()).render(context)

      def reset():
          return render("reset.html", {"link": "a", "hours": 2})
    email-templates/reset.html: |
      <a href="{{ link }}">Reset</a>
      <p>Valid for {{ hours }} hours.</p>
  head:
    mail.py: |
      from jinja2 import Template

      def render(name, context):
          return Template(open(f"email-templates/{name}").read()).render(context)

      def reset():
          return render("reset.html", {"link": "a", "valid_for": 2})
  broken: {}
  suspect:
    email-templates/reset.html:2: missing-template-value

- name: python/fragment-typed-by-the-page-around-it
  why: The fragment's own view passes an untyped value. A key of some dictionary supplies no field to the query.
  base:
    depot/__init__.py: ''
    depot/models.py: |
      from django.db import models

      class Parcel(models.Model):
          due = models.DateField()
    depot/views.py: |
      from django.shortcuts import render
      from django.db.models import Q
      from depot.models import Parcel

      def page(request):
          return render(request, "page.html", {"item": Parcel.objects.get()})

      def row(request, item, notes: dict):
          notes["due"] = 1
          return render(request, "row.html", {"item": item})

      LATE = Q(due__lt=1)
    templates/page.html: |
      {% include "row.html" %}
    templates/row.html: |
      {{ item.due }}
  head:
    depot/models.py: |
      from django.db import models

      class Parcel(models.Model):
          deadline = models.DateField()
  broken: {}
  suspect:
    templates/row.html:1: missing-member
    depot/views.py:12: stale-string
