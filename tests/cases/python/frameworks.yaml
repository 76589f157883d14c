- name: python/row-fetched-through-an-orm
  why: A row that a model's manager returns has the model's type, so its method's callers are dependents.
  files:
    library/__init__.py: ''
    library/models.py: |
      from django.db import models

      class Loan(models.Model):
          days = models.IntegerField()

          def renew(self):
              self.days += 14

      class Card(models.Model):
          def renew(self): ...
    library/views.py: |
      from django.shortcuts import get_object_or_404
      from .models import Card, Loan

      def renew_one(request, pk):
          Loan.objects.get(pk=pk).renew()

      def renew_all(request):
          for loan in Loan.objects.filter(days__lt=3).order_by("days"):
              loan.renew()

      def renew_or_404(request, pk):
          loan = get_object_or_404(Loan, pk=pk)
          loan.renew()

      def renew_card(request, pk):
          Card.objects.get(pk=pk).renew()
  target: library/models.py::Loan.renew
  direct: ['library/views.py::renew_one', 'library/views.py::renew_all', 'library/views.py::renew_or_404']
  never: ['library/views.py::renew_card']

- name: python/queryset-method-behind-a-manager
  why: A queryset turned into a manager lends it its methods, also after a filter.
  files:
    desk/__init__.py: ''
    desk/models.py: |
      from django.db import models

      class TicketSet(models.QuerySet):
          def overdue(self):
              return self.filter(late=True)

      class Ticket(models.Model):
          late = models.BooleanField()
          objects = TicketSet.as_manager()
    desk/reports.py: |
      from desk.models import Ticket

      def count():
          return Ticket.objects.overdue().count()

      def mine(user):
          return Ticket.objects.filter(pk=user.pk).overdue()
  target: desk/models.py::TicketSet.overdue
  direct: ['desk/reports.py::count', 'desk/reports.py::mine']

- name: python/call-across-an-orm-relation
  why: A foreign key's value has the type of the model that it names.
  files:
    clinic/__init__.py: ''
    clinic/models.py: |
      from django.db import models

      class Vet(models.Model):
          def page(self): ...

      class Owner(models.Model):
          def page(self): ...

      class Visit(models.Model):
          vet = models.ForeignKey(Vet, on_delete=models.CASCADE)
          owner = models.ForeignKey(Owner, on_delete=models.CASCADE)

          def escalate(self):
              self.vet.page()
    clinic/jobs.py: |
      from .models import Visit

      def remind(visit: Visit):
          visit.vet.page()

      def nudge(visit: Visit):
          visit.owner.page()
  target: clinic/models.py::Vet.page
  direct: ['clinic/models.py::Visit.escalate', 'clinic/jobs.py::remind']
  never: ['clinic/jobs.py::nudge']

- name: python/symbol-named-by-a-dotted-string
  why: A settings list that names a class of this repository by its dotted path depends on that class.
  files:
    config/__init__.py: ''
    config/settings.py: |
      INSTALLED_APPS = ["django.contrib.auth", "portal"]
      MIDDLEWARE = [
          "django.middleware.common.CommonMiddleware",
          "portal.middleware.TenantMiddleware",
      ]
    portal/__init__.py: ''
    portal/middleware.py: |
      class TenantMiddleware:
          def __init__(self, get_response):
              self.get_response = get_response

          def __call__(self, request):
              return self.get_response(request)
  target: portal/middleware.py::TenantMiddleware
  direct: ['config/settings.py::MIDDLEWARE']

- name: python/model-named-by-app-label
  why: A relation or signal that names a model as app.Model depends on that model.
  files:
    crm/__init__.py: ''
    crm/models.py: |
      from django.db import models

      class Client(models.Model): ...
    billing/__init__.py: ''
    billing/models.py: |
      from django.db import models

      class Bill(models.Model):
          client = models.ForeignKey("crm.Client", on_delete=models.PROTECT)
    billing/signals.py: |
      from django.db.models.signals import post_save
      from django.dispatch import receiver

      @receiver(post_save, sender="crm.Client")
      def on_client(sender, **kwargs): ...
  target: crm/models.py::Client
  direct: ['billing/models.py::Bill.client', 'billing/signals.py::on_client']

- name: python/django-field-renamed-under-a-query
  why: Lookups and order_by name the field; each raises FieldError.
  base:
    depot/__init__.py: ''
    depot/models.py: |
      from django.db import models

      class Parcel(models.Model):
          due = models.DateField()

          def label(self):
              return "parcel"
    depot/jobs.py: |
      from depot.models import Parcel

      def late(today):
          return Parcel.objects.filter(due__lt=today)

      def queue():
          return Parcel.objects.order_by("due")
  head:
    depot/models.py: |
      from django.db import models

      class Parcel(models.Model):
          deadline = models.DateField()

          def label(self):
              return "parcel"
  reaches:
    depot/jobs.py::late: 1
    depot/jobs.py::queue: 1
  broken:
    depot/jobs.py:4: stale-string
    depot/jobs.py:7: stale-string

- name: python/dotted-path-in-settings
  why: The site does not start.
  base:
    depot/__init__.py: ''
    depot/layers.py: |
      class Stamp:
          def __init__(self, get_response):
              self.get_response = get_response
    depot/settings.py: |
      MIDDLEWARE = ["depot.layers.Stamp"]
  head:
    depot/layers.py: |
      class Seal:
          def __init__(self, get_response):
              self.get_response = get_response
  broken: {}
  suspect:
    depot/settings.py:1: stale-string

- name: python/django-setting-renamed
  why: django.conf.settings is the module that DJANGO_SETTINGS_MODULE names.
  base:
    manage.py: |
      import os

      os.environ.setdefault("DJANGO_SETTINGS_MODULE", "depot.settings")
    depot/__init__.py: ''
    depot/settings.py: |
      DEPOT_NAME = "North"
    depot/sign.py: |
      from django.conf import settings

      def title():
          return settings.DEPOT_NAME
  head:
    depot/settings.py: |
      SITE_TITLE = "North"
  reaches:
    depot/sign.py::title: 1
  broken: {}
  suspect:
    depot/sign.py:4: missing-name

- name: python/override-of-a-framework-method-removed
  why: The model still inherits `save`, so its caller is not at fault.
  base:
    hotel/__init__.py: ''
    hotel/models.py: |
      from django.db import models

      class Room(models.Model):
          busy = models.BooleanField()

          def save(self, **options):
              super().save(**options)
    hotel/desk.py: |
      from hotel.models import Room

      def book(room: Room):
          room.save()
  head:
    hotel/models.py: |
      from django.db import models

      class Room(models.Model):
          busy = models.BooleanField()
  reaches:
    hotel/desk.py::book: 1
  suspect: {}
  broken: {}

- name: python/query-on-what-the-orm-supplies
  why: New queries use an annotation, a reverse relation, a key's column and `pk`, none of which the model spells.
  base:
    hotel/__init__.py: ''
    hotel/models.py: |
      from django.db import models

      class Room(models.Model):
          floor = models.IntegerField()

      class Stay(models.Model):
          room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="stays")
  head:
    hotel/reports.py: |
      from django.db.models import Count
      from hotel.models import Room, Stay

      def busiest():
          rooms = Room.objects.annotate(visits=Count("stays")).filter(visits__gt=1, pk__gt=0).order_by("-visits")
          return [(room.visits, room.stays.count()) for room in rooms]

      def upstairs():
          return [stay.room_id for stay in Stay.objects.filter(room__floor__gte=2)]
  suspect: {}
  broken: {}

- name: python/django-field-renamed-everywhere
  why: Each way of naming a field is reported at the line that spells it, and a migration or another model's field is not.
  base:
    inn/__init__.py: ''
    inn/models.py: |
      from django.db import models

      class RoomSet(models.QuerySet):
          def high(self):
              return self.filter(floor__gt=3)

      class Rooms(models.Manager.from_queryset(RoomSet)): ...

      class Room(models.Model):
          floor = models.IntegerField()
          objects = Rooms()
          every = RoomSet.as_manager()
          class Meta:
              ordering = ["-floor"]
              indexes = [models.Index(fields=["floor"])]

      class Stay(models.Model):
          room = models.ForeignKey("Room", models.CASCADE, related_name="stays")
    inn/desk.py: |
      from django.db.models import F, Max, Q, QuerySet
      from django.shortcuts import get_object_or_404
      from inn.models import Room, Stay

      def report(stay: Stay, rows: QuerySet):
          Stay.objects.filter(
              pk=1,
              room__floor__gte=2,
          )
          Room.objects.high().exclude(Q(pk=1) | ~Q(floor=1))
          Room.objects.update(pk=F("floor"))
          Room.objects.aggregate(top=Max("floor"))
          stay.room.stays.values_list("room__floor")
          get_object_or_404(Room, floor=1)
          Room(floor=1)
          stay.room.save(update_fields=["floor"])
          rows.filter(floor__lt=1)
          Room.objects.get_or_create(pk=1, defaults={"floor": 1})

      def move(room: Room):
          room.floor = 2

      def untyped(room, lift, obj):
          print(room.floor)
          print(lift.floor, obj.floor)

      class Lift:
          floor = 0
    inn/screens.py: |
      from django import forms
      from django.contrib import admin
      from rest_framework import serializers, viewsets
      from inn.models import Room, Stay

      class RoomForm(forms.ModelForm):
          class Meta:
              model = Room
              fields = [
                  # "floor" is what the porter asks for.
                  "floor",
              ]

      @admin.register(Room)
      class RoomAdmin(admin.ModelAdmin):
          search_fields = ("^floor",)

      class StayAdmin(admin.ModelAdmin):
          list_filter = ["room__floor"]

      admin.site.register(Stay, StayAdmin)

      class RoomJson(serializers.ModelSerializer):
          class Meta:
              model = Room
              fields = ["id", "floor"]

      class StayJson(serializers.ModelSerializer):
          floor = serializers.IntegerField(source="room.floor")

          class Meta:
              model = Stay
              fields = ["floor"]

      class RoomViews(viewsets.ModelViewSet):
          serializer_class = RoomJson
          ordering_fields = ["floor"]

      @admin.register(Room)
      class Listing(admin.ModelAdmin):
          def level(self, obj):
              return obj.floor
    inn/migrations/0001.py: |
      from django.db import models
      from inn.models import Room

      index = Room.objects.filter(floor=1)
  head:
    inn/models.py: |
      from django.db import models

      class RoomSet(models.QuerySet):
          def high(self):
              return self.filter(floor__gt=3)

      class Rooms(models.Manager.from_queryset(RoomSet)): ...

      class Room(models.Model):
          storey = models.IntegerField()
          objects = Rooms()
          every = RoomSet.as_manager()
          class Meta:
              ordering = ["-floor"]
              indexes = [models.Index(fields=["floor"])]

      class Stay(models.Model):
          room = models.ForeignKey("Room", models.CASCADE, related_name="stays")
  broken:
    inn/models.py:14: stale-string
    inn/models.py:15: stale-string
    inn/desk.py:8: stale-string
    inn/desk.py:10: stale-string
    inn/desk.py:11: stale-string
    inn/desk.py:12: stale-string
    inn/desk.py:13: stale-string
    inn/desk.py:14: stale-string
    inn/desk.py:15: stale-string
    inn/desk.py:16: stale-string
    inn/models.py:5: stale-string
    inn/screens.py:11: stale-string
    inn/screens.py:16: stale-string
    inn/screens.py:19: stale-string
    inn/screens.py:26: stale-string
  suspect:
    inn/desk.py:17: stale-string
    inn/desk.py:18: stale-string
    inn/desk.py:21: lost-field
    inn/desk.py:24: lost-field
    inn/screens.py:42: lost-field
    inn/screens.py:29: stale-string
    inn/screens.py:37: stale-string

- name: python/django-relation-and-methods-lost
  why: A reverse name, a key's column, a manager's method and a view's helper are gone, under bases that are known.
  base:
    inn/__init__.py: ''
    inn/models.py: |
      from django.conf import settings
      from django.db import models

      class Rooms(models.Manager):
          def vacant(self): ...

      class Room(models.Model):
          objects = Rooms()

      class Stay(models.Model):
          room = models.ForeignKey(Room, models.CASCADE, related_name="stays")
          guest = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
          nights = models.IntegerField()

          def extend(self):
              self.nights += 1
              self.nights = 9
    inn/views.py: |
      from django.db import transaction
      from django.views import View
      from inn.models import Room, Stay

      @transaction.atomic
      def book(room): ...

      class Base(View):
          def porter(self): ...
    inn/pages.py: |
      from inn.models import Room, Stay
      from inn.views import Base, book

      class Page(Base):
          def get(self, request, room: Room, stay: Stay):
              self.porter()
              Room.objects.vacant()
              room.stays.count()
              print(stay.guest_id)
              print(self.request.user.stay)
              book(room)
              Room.objects.filter(stays__pk=1)
              print(stay.nights)
  head:
    inn/models.py: |
      from django.db import models

      class Rooms(models.Manager): ...

      class Room(models.Model):
          objects = Rooms()

      class Stay(models.Model):
          room = models.ForeignKey(Room, models.CASCADE, related_name="visits")

          def extend(self):
              self.nights = 9
    inn/views.py: |
      from django.db import transaction
      from django.views import View

      @transaction.atomic
      def book(room, guest): ...

      class Base(View): ...
  broken:
    inn/pages.py:6: missing-member
    inn/pages.py:7: missing-member
    inn/pages.py:8: missing-member
    inn/pages.py:9: missing-member
    inn/pages.py:11: argument-mismatch
    inn/pages.py:12: stale-string
  suspect:
    inn/models.py:12: lost-field
    inn/pages.py:13: lost-field

- name: python/django-field-replaced-by-what-the-framework-supplies
  why: A field moves to an abstract base, becomes an annotation or a key, or is declared by the form, and overrides go.
  base:
    inn/__init__.py: ''
    inn/settings.py: "DEBUG = True\n"
    inn/models.py: |
      from django.db import models

      class Room(models.Model):
          built = models.DateField()
          load = models.IntegerField()
          wing_id = models.IntegerField()
          note = models.TextField()
          code = models.TextField()
    inn/base.py: |
      from django import forms
      from rest_framework import viewsets

      class Views(viewsets.ModelViewSet):
          def get_queryset(self): ...

      class Form(forms.ModelForm):
          def clean(self): ...
    inn/desk.py: |
      from django import forms
      from django.conf import settings
      from inn.base import Form, Views
      from inn.models import Room

      def rooms(views: Views, form: Form):
          views.get_queryset(), form.clean(), settings.DEBUG
          return [room.load for room in Room.objects.filter(load=1, wing_id=2).order_by("built")]

      def make():
          return Room(code="a")

      class RoomForm(Form):
          note = forms.CharField()

          class Meta:
              model = Room
              fields = ["note", "built"]
  head:
    inn/settings.py: ""
    inn/models.py: |
      from django.db import models

      class Dated(models.Model):
          built = models.DateField()

      class Wing(models.Model): ...

      class Rooms(models.Manager):
          def get_queryset(self):
              return super().get_queryset().annotate(load=models.Count("pk"))

      class Room(Dated):
          wing = models.ForeignKey(Wing, models.CASCADE)
          objects = Rooms()

          @property
          def code(self): ...

          @code.setter
          def code(self, value): ...

      def plugin(room: Room):
          return room.added_by_another_application, Room.objects.filter(tagged__name="a")
    inn/base.py: |
      from django import forms
      from rest_framework import viewsets

      class Views(viewsets.ModelViewSet): ...

      class Form(forms.ModelForm): ...
  broken: {}

- name: python/django-hooks-and-signals
  why: What the framework runs is reached through its class, by the call that runs it, or by the signal's sender.
  base:
    inn/__init__.py: ''
    inn/audit.py: |
      def note():
          return 1
    inn/models.py: |
      from django.db import models
      from django.dispatch import Signal

      paid = Signal()
      left = Signal()

      class Room(models.Model): ...
      class Stay(models.Model): ...
    inn/hooks.py: |
      from django import forms
      from django.db.models.signals import post_delete, post_save
      from django.dispatch import receiver
      from rest_framework import serializers, viewsets
      from rest_framework.decorators import action
      from inn.audit import note
      from inn.models import Room, Stay, paid

      @receiver([post_save, post_delete], sender=Room)
      def on_room(**kwargs): note()

      def on_paid(**kwargs): note()

      paid.connect(on_paid)

      class Checked:
          def clean_name(self): note()

      class Form(Checked, forms.Form): ...

      class Json(serializers.Serializer):
          def validate_name(self, value): note()

      class Views(viewsets.ViewSet):
          @action(detail=False)
          def tidy(self, request): note()

      class Plain(forms.Form):
          def helper(self): note()
    inn/management/commands/sweep.py: |
      from django.core.management.base import BaseCommand
      from inn.audit import note

      class Command(BaseCommand):
          def handle(self): note()
    inn/desk.py: |
      from django.core.management import call_command
      from inn.hooks import Form, Json
      from inn.models import Room, Stay, left, paid

      def build(): Room.objects.create()
      def raze(room: Room): room.delete()
      def pay(): paid.send(None)
      def submit(): Form().is_valid()
      def post(): Json().is_valid()
      def night(): call_command("sweep")
      def arrive(): Stay.objects.create()
      def leave(): left.send(None)
      def migrate(): call_command("migrate")
  head:
    inn/audit.py: |
      def note():
          return 2
  reaches:
    inn/hooks.py::Form: 2
    inn/hooks.py::Views: 2
    inn/desk.py::build: 2
    inn/desk.py::raze: 2
    inn/desk.py::pay: 2
    inn/desk.py::submit: 2
    inn/desk.py::post: 2
    inn/desk.py::night: 2
  never: ['inn/desk.py::arrive', 'inn/desk.py::leave', 'inn/desk.py::migrate', 'inn/hooks.py::Plain']
  broken: {}

- name: python/django-hook-parted-from-its-field
  why: A hook that is named after a renamed field never runs, and a method field has lost its method.
  base:
    screens.py: |
      from django import forms
      from rest_framework import serializers

      class Signup(forms.Form):
          email = forms.EmailField()
          def clean_email(self): ...
          def clean_up(self): ...

      class Json(serializers.Serializer):
          email = serializers.EmailField()
          def validate_email(self, value): ...
          age = serializers.SerializerMethodField()
          size = serializers.SerializerMethodField("measure")
          def measure(self, row): ...
          def get_age(self, row): ...
          def get_size(self, row): ...
    views.py: |
      from screens import Signup

      def submit():
          return Signup().is_valid()
  head:
    screens.py: |
      from django import forms
      from rest_framework import serializers

      class Signup(forms.Form):
          address = forms.EmailField()
          def clean_email(self): ...
          def clean(self): return 1

      class Json(serializers.Serializer):
          address = serializers.EmailField()
          def validate_email(self, value): ...
          age = serializers.SerializerMethodField()
          size = serializers.SerializerMethodField("measure")
          def measure(self, row): ...
  reaches:
    views.py::submit: 1
  broken: {}
  suspect:
    screens.py:6: stale-string
    screens.py:11: stale-string
    screens.py:12: stale-string

- name: python/field-gone-from-a-framework-model
  why: A validation model has only its declared fields, so reading one that was removed is broken.
  base:
    app/__init__.py: ''
    app/schemas.py: |
      from pydantic import BaseModel

      class Signup(BaseModel):
          email: str
          nickname: str
    app/routes.py: |
      from fastapi import APIRouter
      from .schemas import Signup

      router = APIRouter()

      @router.post("/signup")
      def register(form: Signup):
          data = form.model_dump()
          return data, form.nickname
  head:
    app/schemas.py: |
      from pydantic import BaseModel

      class Signup(BaseModel):
          email: str
  changes:
    app/schemas.py::Signup.nickname: removed
  reaches:
    app/routes.py::register: 1
  broken:
    app/routes.py:9: missing-member

- name: python/parameter-added-behind-a-framework-decorator
  why: A task decorator keeps the function's parameters, so a direct or queued call that lacks the new one is broken.
  base:
    mailer/__init__.py: ''
    mailer/tasks.py: |
      from celery import shared_task

      @shared_task
      def send_digest(user_id):
          return user_id
    mailer/views.py: |
      from .tasks import send_digest

      def subscribe(user_id):
          send_digest.delay(user_id)

      def now(user_id):
          send_digest(user_id)
  head:
    mailer/tasks.py: |
      from celery import shared_task

      @shared_task
      def send_digest(user_id, locale):
          return user_id
  changes:
    mailer/tasks.py::send_digest: signature
  reaches:
    mailer/views.py::subscribe: 1
  broken: {}
  suspect:
    mailer/views.py:4: argument-mismatch
    mailer/views.py:7: argument-mismatch

- name: python/sqlmodel-field-renamed
  why: AttributeError. The base is from a library, but it supplies no such field.
  base:
    limits.py: |
      from sqlmodel import SQLModel

      class Limits(SQLModel):
          retries: int = 3
    work.py: |
      from limits import Limits

      def tries(limits: Limits):
          return limits.retries
  head:
    limits.py: |
      from sqlmodel import SQLModel

      class Limits(SQLModel):
          attempts: int = 3
  broken:
    work.py:4: missing-member

- name: python/fixture-from-a-plugin-list
  why: The test uses a fixture that `pytest_plugins` brings in.
  base:
    conftest.py: |
      pytest_plugins = ["support.fixtures"]
    support/__init__.py: ''
    support/fixtures.py: |
      import pytest
      from rates import rate

      @pytest.fixture
      def today():
          return rate()
    rates.py: |
      def rate():
          return 1
    tests/test_rates.py: |
      def test_today(today):
          assert today == 1
  head:
    rates.py: |
      def rate():
          return 2
  tests: [tests/test_rates.py]
  broken: {}

- name: python/pydantic-field-renamed-everywhere
  why: Reads and validators fail. A keyword, a key or an assignment is dropped or refused, depending on the model.
  base:
    schemas.py: |
      from pydantic import BaseModel, field_validator

      class Person(BaseModel):
          nickname: str
          age: int = 0

      class Signup(Person):
          @field_validator("age", "nickname")
          @classmethod
          def filled(cls, value): ...
    uses.py: |
      from pydantic import TypeAdapter
      from schemas import Signup

      def use(raw, form: Signup):
          Signup.model_validate(raw).nickname
          TypeAdapter(list[Signup]).validate_json(raw)
          TypeAdapter(Signup).validate_json(raw).nickname
          Signup(nickname="a")
          form.model_copy(update={"nickname": "b"})
          form.model_dump(exclude={"nickname"})

      def rename(form: Signup):
          form.nickname = "c"
          return form.nickname

      def check(form: Signup):
          assert hasattr(form, "nickname")
  head:
    schemas.py: |
      from pydantic import BaseModel, field_validator

      class Person(BaseModel):
          handle: str
          age: int = 0

      class Signup(Person):
          @field_validator("age", "nickname")
          @classmethod
          def filled(cls, value): ...
  broken:
    schemas.py:8: stale-string
    uses.py:5: missing-member
    uses.py:7: missing-member
    uses.py:14: missing-member
  suspect:
    uses.py:8: stale-string
    uses.py:9: stale-string
    uses.py:10: stale-string
    uses.py:13: lost-field

- name: python/pydantic-ordinary-use
  why: An alias keeps the old keyword, values are coerced, and a model that allows extra fields may have any.
  base:
    schemas.py: |
      from pydantic import BaseModel, Field

      class Signup(BaseModel):
          nickname: str
          age: int = 0
    uses.py: |
      from schemas import Signup

      def make():
          return Signup(nickname="a")
  head:
    schemas.py: |
      from pydantic import BaseModel, ConfigDict, Extra, Field, RootModel, computed_field, field_validator
      from pydantic_settings import BaseSettings

      LOOSE = ConfigDict(extra="allow")

      class Signup(BaseModel):
          handle: str = Field(alias="nickname")
          age: int = 0

          @field_validator("nickname", check_fields=False)
          @classmethod
          def filled(cls, value): ...

          @computed_field
          def shout(self) -> str: ...

      class Longer(Signup):
          city: str

      class Event(BaseModel):
          model_config = LOOSE

      class Click(Event): ...
      class Note(BaseModel, extra="allow"): ...
      class Tags(RootModel[list[str]]): ...

      class Old(BaseModel):
          class Config:
              extra = Extra.allow

      class Options(BaseSettings):
          port: int
    more.py: |
      from schemas import Click, Longer, Note, Old, Options, Signup, Tags

      def use(form: Signup, click: Click, note: Note, old: Old):
          Longer(nickname="a", city="b"), Signup(nickname="a", age="3"), Signup(**form.dict()), Options(_env_file=None)
          print(dict(form), [pair for pair in form], form.shout.upper(), Signup.model_fields["age"], Tags(["a"]).root)
          return click.x, note.y, old.z, form.model_fields_set, Signup.__fields__, Options().port
  broken: {}

- name: python/pydantic-setting-renamed
  why: The settings object has only the fields of its class.
  base:
    config.py: |
      from pydantic_settings import BaseSettings

      class Options(BaseSettings):
          SMTP_HOST: str = ""

      options = Options()
    mail.py: |
      from config import options

      def host():
          return options.SMTP_HOST
  head:
    config.py: |
      from pydantic_settings import BaseSettings

      class Options(BaseSettings):
          MAIL_HOST: str = ""

      options = Options()
  broken:
    mail.py:4: missing-member

- name: python/sqlmodel-rows-and-relationships
  why: Rows keep their class through a statement, and a column has members that its values lack.
  base:
    tables.py: |
      from enum import Enum
      from sqlmodel import Field, Relationship, SQLModel

      class Rank(Enum):
          LOW = 1

      class Crew(SQLModel, table=True):
          heroes: list["Hero"] = Relationship(back_populates="crew")

      class Hero(SQLModel, table=True):
          rank: Rank | None = None
          crew: Crew | None = Relationship(back_populates="heroes")
    uses.py: |
      from sqlmodel import Session, select
      from tables import Hero

      def crews(session: Session):
          for hero in session.exec(select(Hero).where(Hero.rank != None)).all():
              yield hero.crew
          yield session.get(Hero, 1).crew
  head:
    tables.py: |
      from enum import Enum
      from sqlmodel import Field, Relationship, SQLModel

      class Rank(Enum):
          LOW = 1

      class Crew(SQLModel, table=True):
          heroes: list["Hero"] = Relationship(back_populates="crew")

      class Hero(SQLModel, table=True):
          rank: Rank | None = None
          team: Crew | None = Relationship(back_populates="heroes")

      def ranked():
          return Hero.rank.in_([Rank.LOW]), Crew.heroes.any(), Hero.team.has(), Hero.metadata, Hero.__table__
  broken:
    tables.py:8: stale-string
    uses.py:6: missing-member
    uses.py:7: missing-member

- name: python/sqlalchemy-column-renamed-under-statements
  why: In the 2.x style, through sessions that are and are not asynchronous. After a join, `filter_by` is about the post.
  base:
    tables.py: |
      from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship, validates

      class Base(DeclarativeBase): ...

      class Author(Base):
          title: Mapped[str] = mapped_column()
          posts: Mapped[list["Post"]] = relationship(order_by="Post.title")

      class Post(Base):
          title: Mapped[str]

      class Draft(Post):
          @validates("title")
          def check(self, key, value): ...
    uses.py: |
      from sqlalchemy import select, update
      from sqlalchemy.ext.asyncio import AsyncSession
      from sqlalchemy.orm import sessionmaker
      from tables import Author, Post

      Opened = sessionmaker()

      def read(author: Author):
          with Opened() as session:
              session.scalars(select(Post).limit(1)).one().title
              session.execute(select(Post)).scalar_one().title
          select(Post).where(Post.title.ilike("a"))
          select(Author).join(Post).filter_by(title="a")
          select(Post).join(Author).filter_by(title="Dr")
          update(Post).values(title="b")
          Post(title="c")
          return [post.title for post in author.posts]

      async def later(session: AsyncSession):
          return (await session.execute(select(Post))).scalars().one().title
  head:
    tables.py: |
      from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship, validates

      class Base(DeclarativeBase): ...

      class Author(Base):
          title: Mapped[str] = mapped_column()
          posts: Mapped[list["Post"]] = relationship(order_by="Post.title")

      class Post(Base):
          heading: Mapped[str]

      class Draft(Post):
          @validates("title")
          def check(self, key, value): ...
  broken:
    uses.py:10: missing-member
    uses.py:11: missing-member
    uses.py:12: missing-member
    uses.py:13: stale-string
    uses.py:16: stale-string
    uses.py:17: missing-member
    uses.py:20: missing-member
  suspect:
    tables.py:7: stale-string
    tables.py:13: stale-string
    uses.py:15: stale-string

- name: python/flask-sqlalchemy-column-and-backref-renamed
  why: In the 1.x style, in files that import only the application's own `db`.
  base:
    extensions.py: |
      from flask_sqlalchemy import SQLAlchemy

      db = SQLAlchemy()
    tables.py: |
      from flask_login import UserMixin
      from extensions import db

      class Member(UserMixin, db.Model):
          email = db.Column(db.String)
          loans = db.relationship("Loan", backref=db.backref("member"))

      class Loan(db.Model):
          due = db.Column(db.Date)
    uses.py: |
      from flask_login import current_user
      from extensions import db
      from tables import Loan, Member

      def read():
          Member.query.filter_by(email="a")
          db.session.query(Member).get(1).email
          db.get_or_404(Member, 1).email
          current_user.email
          Loan.query.first_or_404().member
          return [loan.due for loan in Member.query.get_or_404(1).loans]

      def write():
          Member.query.one().email = "b"
  head:
    tables.py: |
      from flask_login import UserMixin
      from extensions import db

      class Member(UserMixin, db.Model):
          address = db.Column(db.String)
          loans = db.relationship("Loan", backref=db.backref("borrower"))

      class Loan(db.Model):
          deadline = db.Column(db.Date)
  broken:
    uses.py:6: stale-string
    uses.py:7: missing-member
    uses.py:8: missing-member
    uses.py:9: missing-member
    uses.py:10: missing-member
    uses.py:11: missing-member
  suspect:
    uses.py:14: lost-field

- name: python/sqlalchemy-members-that-come-from-elsewhere
  why: Each lost field is supplied again, by the model class, a backref or a parameter of the constructor.
  base:
    tables.py: |
      from flask_sqlalchemy import SQLAlchemy

      class Stamped: ...

      db = SQLAlchemy(model_class=Stamped)

      class Shelf(db.Model):
          created = db.Column(db.Date)
          pin = db.Column(db.String)

      class Book(db.Model):
          shelf = db.relationship("Shelf")
    uses.py: |
      from tables import Book, Shelf

      def use(book: Book):
          return Shelf.query.filter_by(created=1).first_or_404().created, book.shelf.created, Shelf(pin="1")
  head:
    tables.py: |
      import sqlalchemy as sa
      from flask_sqlalchemy import SQLAlchemy

      class Stamped:
          created = sa.Column(sa.Date)

      db = SQLAlchemy(model_class=Stamped)

      class Shelf(db.Model):
          digest = db.Column(db.String)
          books = db.relationship("Book", backref="shelf", lazy="dynamic")

          def __init__(self, pin, **fields):
              super().__init__(digest=hash(pin), **fields)

      class Book(db.Model): ...
    more.py: |
      from flask_login import current_user
      from tables import Book, Shelf, db

      def use(shelf: Shelf):
          shelf.books.filter_by(a=1).count(), shelf.books[0], len(shelf.books), Shelf.books.any(), Book.shelf.has()
          db.session.query(Shelf.digest, db.func.count()).group_by(Shelf.digest.desc()).all()[0].digest
          return [book for book in shelf.books], Shelf.__table__.columns, shelf.from_a_plugin, current_user.is_anonymous
  broken: {}

- name: python/sqlalchemy-listeners-and-validators
  why: Adding a row runs the listeners of its class, and its validators are reached through the class.
  base:
    tables.py: |
      from sqlalchemy import Column, event
      from sqlalchemy.orm import Session, declarative_base, validates

      Base = declarative_base()

      class Shelf(Base): ...

      class Book(Base):
          isbn = Column()

          @validates("isbn")
          def check(self, key, value):
              return 1

      @event.listens_for(Book, "before_insert")
      def stamp(mapper, connection, target):
          return 1

      def file(session: Session, book: Book):
          session.add(book)

      def build(session: Session):
          session.add(Shelf())
  head:
    tables.py: |
      from sqlalchemy import Column, event
      from sqlalchemy.orm import Session, declarative_base, validates

      Base = declarative_base()

      class Shelf(Base): ...

      class Book(Base):
          isbn = Column()

          @validates("isbn")
          def check(self, key, value):
              return 2

      @event.listens_for(Book, "before_insert")
      def stamp(mapper, connection, target):
          return 2

      def file(session: Session, book: Book):
          session.add(book)

      def build(session: Session):
          session.add(Shelf())
  reaches: {tables.py::Book: 1, tables.py::file: 1}
  never: [tables.py::build]
  broken: {}

- name: python/fastapi-dependencies-and-background-tasks
  why: A route is still a plain function, a dependency gives a parameter its type, and a background task is a call.
  base:
    work.py: |
      class Visitor:
          def greet_warmly(self): ...

      async def signed_in():
          yield Visitor()

      def notify(who): ...
      def audit(who): ...
    api.py: |
      from fastapi import APIRouter
      router = APIRouter()

      @router.get("/a")
      def listing(): ...
    uses.py: |
      from fastapi import BackgroundTasks, Depends
      from api import listing
      from work import audit, notify, signed_in

      def home(later: BackgroundTasks, visitor=Depends(signed_in)):
          later.add_task(notify, visitor)
          later.add_task(audit, who=visitor)
          return listing()

      def hello(visitor=Depends(signed_in)):
          visitor.greet_warmly()
  head:
    work.py: |
      class Visitor:
          def greet_warmly(self):
              return 1

      async def signed_in():
          yield Visitor()

      def notify(who, text): ...
      def audit(who, text=""): ...
    api.py: |
      from fastapi import APIRouter
      router = APIRouter()

      @router.get("/a")
      def listing(page): ...
  reaches: {uses.py::hello: 1}
  broken:
    uses.py:8: argument-mismatch
  suspect:
    uses.py:6: argument-mismatch

- name: python/flask-views-and-configuration
  why: A view is still a plain function, its class is reached from its methods, and a string names the configuration.
  base:
    shop/__init__.py: ''
    shop/config.py: |
      class Live: ...
      class Local: ...
    shop/views.py: |
      from flask import Blueprint
      from flask.views import MethodView

      pages = Blueprint("pages", __name__)

      @pages.route("/")
      def home(): ...

      class Cart(MethodView):
          def dispatch_request(self):
              return 1
    shop/app.py: |
      from flask import Flask
      from shop.views import home

      def create():
          app = Flask(__name__)
          app.config.from_object("shop.config.Live")
          app.config.from_object("shop.config.Local")
          return home()
  head:
    shop/config.py: |
      class Local: ...
    shop/views.py: |
      from flask import Blueprint
      from flask.views import MethodView

      pages = Blueprint("pages", __name__)

      @pages.route("/")
      def home(page): ...

      class Cart(MethodView):
          def dispatch_request(self):
              return 2
  reaches: {shop/views.py::Cart: 1, shop/app.py::create: 1}
  broken:
    shop/app.py:8: argument-mismatch
  suspect:
    shop/app.py:6: stale-string

- name: python/celery-bound-packed-and-named-tasks
  why: Celery fills `self`, arguments may come packed, and a renamed task that states its old name is still found.
  base:
    jobs/__init__.py: ''
    jobs/tasks.py: |
      from celery import Celery

      app = Celery()

      @app.task(bind=True)
      def resize(self, path, width=0): ...

      @app.task
      def sweep(): ...

      @app.task
      def purge():
          return 1
    jobs/uses.py: |
      from jobs.tasks import app, resize

      def queue(path, packed):
          resize.delay(path, 3)
          resize(path, width=3)
          resize.apply_async((path,), {"width": 3}, countdown=1)
          resize.apply_async(packed)
          resize.s(path)
          resize.delay(path)
          resize.apply_async(kwargs={"path": path})

      def by_name():
          app.send_task("jobs.tasks.sweep")
          app.send_task("jobs.tasks.purge")
  head:
    jobs/tasks.py: |
      from celery import Celery

      app = Celery()

      @app.task(bind=True)
      def resize(self, path, width): ...

      @app.task(name="jobs.tasks.sweep")
      def tidy(): ...
  broken: {}
  suspect:
    jobs/uses.py:9: argument-mismatch
    jobs/uses.py:10: argument-mismatch
    jobs/uses.py:14: stale-string

- name: python/patched-names
  why: A patch needs the name where it looks, unless it may create it. An import counts, as does an assigned attribute.
  base:
    shop/__init__.py: ''
    shop/tax.py: |
      def vat(): ...
      def duty(): ...

      class Till:
          drawer = None
          def ring(self): ...
    shop/bill.py: |
      from shop.tax import vat
    tests/test_bill.py: |
      from unittest import mock
      from shop import tax

      @mock.patch("shop.bill.vat")
      def test_one(patched, monkeypatch, mocker):
          mock.patch.object(tax.Till, "ring")
          monkeypatch.setattr(tax, "duty", None)
          mocker.patch.object(tax.Till(), "drawer")
          mock.patch.object(tax.Till, "ring", create=True)
          mocker.patch("shop.tax.vat"), mocker.patch("shop.bill.open")
  head:
    shop/tax.py: |
      def vat(): ...

      class Till:
          def __init__(self):
              self.drawer = None
    shop/bill.py: |
      from shop import tax
  tests: [tests/test_bill.py]
  broken: {}
  suspect:
    tests/test_bill.py:4: stale-string
    tests/test_bill.py:6: stale-string
    tests/test_bill.py:7: stale-string

- name: python/django-field-named-by-forms-factories-and-the-admin
  why: Each names the field. A form's field that moves into `__init__` is still there, as is one that a form declares.
  base:
    shop/__init__.py: ''
    shop/models.py: |
      from django.db import models

      class Order(models.Model):
          total = models.IntegerField()

      class Line(models.Model):
          order = models.ForeignKey(Order, models.CASCADE, limit_choices_to={"total__gt": 0})
    shop/forms.py: |
      from django import forms

      class Search(forms.Form):
          words = forms.CharField()
          page = forms.IntegerField()
    shop/reads.py: |
      from shop.models import Order

      def read(order: Order):
          return getattr(order, "total", 0)
    shop/uses.py: |
      import django_filters
      from django import forms
      from django.apps import apps
      from django.contrib import admin
      from shop.forms import Search
      from shop.models import Order

      def use(search: Search):
          Order._meta.get_field("total")
          apps.get_model("shop", "Order").objects.get().total
          forms.modelform_factory(Order, fields=["total"])
          search.cleaned_data["words"]
          search.cleaned_data.get("page"), search["page"], search.cleaned_data.items()

      class Quote(forms.ModelForm):
          total = forms.IntegerField()

          class Meta:
              model = Order
              labels = {"total": "Sum"}

          def clean(self):
              self.add_error("total", self.cleaned_data["total"])

      @admin.register(Order)
      class Orders(admin.ModelAdmin):
          @admin.display(ordering="total")
          def get_queryset(self, request):
              return super().get_queryset(request).filter(total=1)

      class Large(django_filters.FilterSet):
          class Meta:
              model = Order
              fields = ["total"]
  head:
    shop/models.py: |
      from django.db import models

      class Order(models.Model):
          amount = models.IntegerField()

      class Line(models.Model):
          order = models.ForeignKey(Order, models.CASCADE, limit_choices_to={"total__gt": 0})
    shop/forms.py: |
      from django import forms

      class Search(forms.Form):
          query = forms.CharField()

          def __init__(self, *args):
              super().__init__(*args)
              self.fields["page"] = forms.IntegerField()
  reaches: {shop/reads.py::read: 1}
  broken:
    shop/models.py:7: stale-string
    shop/uses.py:9: stale-string
    shop/uses.py:10: missing-member
    shop/uses.py:11: stale-string
    shop/uses.py:27: stale-string
    shop/uses.py:29: stale-string
  suspect:
    shop/uses.py:12: stale-string
    shop/uses.py:34: stale-string

- name: python/validators-of-schemas-and-forms
  why: A validator whose field is gone no longer runs. One whose field stays is not reported.
  base:
    inputs.py: |
      from flask_wtf import FlaskForm
      from marshmallow import Schema, fields, validates
      from wtforms import StringField

      class Login(FlaskForm):
          email = StringField()
          pin = StringField()
          def validate_email(self, field): ...
          def validate_pin(self, field): ...

      class Person(Schema):
          age = fields.Int()
          city = fields.Str()
          @validates("age")
          def adult(self, value): ...
          @validates("city")
          def known(self, value): ...
  head:
    inputs.py: |
      from flask_wtf import FlaskForm
      from marshmallow import Schema, fields, validates
      from wtforms import StringField

      class Login(FlaskForm):
          address = StringField()
          pin = StringField()
          def validate_email(self, field): ...
          def validate_pin(self, field): ...

      class Person(Schema):
          years = fields.Int()
          city = fields.Str()
          @validates("age")
          def adult(self, value): ...
          @validates("city")
          def known(self, value): ...
  broken: {}
  suspect:
    inputs.py:8: stale-string
    inputs.py:14: stale-string

- name: python/pydantic-required-field-added
  why: Only the calls that omit a field without a default are reported, and not those of a model that may fill it.
  base:
    schemas.py: |
      from pydantic import BaseModel, model_validator
      from sqlmodel import SQLModel

      class Person(BaseModel):
          name: str

      class Signup(Person): ...

      class Filled(Person):
          @model_validator(mode="before")
          def fill(cls, data): ...

      class Row(SQLModel, table=True):
          name: str
    uses.py: |
      from schemas import Filled, Row, Signup

      def make(data):
          Signup(name="a")
          Signup(**data), Filled(name="a"), Row(name="a")
  head:
    schemas.py: |
      from typing import ClassVar
      from pydantic import BaseModel, Field, model_validator
      from sqlmodel import SQLModel

      class Person(BaseModel):
          name: str
          city: str = Field(..., max_length=9)
          age: int = Field(0, ge=0)
          tags: list = Field(default_factory=list)
          note: str | None
          kind: ClassVar[str]

      class Signup(Person): ...

      class Filled(Person):
          @model_validator(mode="before")
          def fill(cls, data): ...

      class Row(SQLModel, table=True):
          name: str
          city: str

      def sample():
          return Signup(name="a", city="b")
  broken: {}
  suspect:
    uses.py:4: omitted-field

- name: python/fixture-from-a-plugin-that-the-project-loads
  why: One plug-in is an entry point, and one is among pytest's options.
  base:
    pyproject.toml: |
      [project.entry-points.pytest11]
      clock = "support.clock"

      [tool.pytest.ini_options]
      addopts = "-q -p support.stock -p no:cacheprovider"
    support/__init__.py: ''
    support/clock.py: |
      import pytest

      @pytest.fixture
      def today(): return 1
    support/stock.py: |
      import pytest

      @pytest.fixture
      def shelf(today): ...
    tests/test_shelf.py: |
      def test_shelf(shelf): ...
    tests/test_other.py: |
      def test_other(tmp_path): ...
  head:
    support/clock.py: |
      import pytest

      @pytest.fixture
      def today(): return 2
  tests: [tests/test_shelf.py]
  not_tests: [tests/test_other.py]
  broken: {}

- name: python/column-moved-down-to-the-subclasses
  why: A repository that is typed by the base class filters whichever subclass it is given.
  base:
    tables.py: |
      from sqlalchemy.orm import DeclarativeBase, Mapped

      class Base(DeclarativeBase):
          slug: Mapped[str]

      class Tag(Base): ...
    finder.py: |
      from sqlalchemy import select
      from tables import Base

      def by_slug(model: type[Base]):
          return select(model).filter_by(slug="a")
  head:
    tables.py: |
      from sqlalchemy.orm import DeclarativeBase, Mapped

      class Base(DeclarativeBase): ...

      class Tag(Base):
          slug: Mapped[str]
  broken: {}
  suspect:
    finder.py:5: stale-string

- name: python/backref-of-a-polymorphic-subclass
  why: The row may be of a subclass, which has the backref. That another model has one of that name shows nothing.
  base:
    tables.py: |
      from sqlalchemy.orm import declarative_base, relationship

      Base = declarative_base()

      class File(Base): ...
      class TaskFile(File): ...
      class Logo(File): ...
      class Hint(Base): ...
      class Note(Base): ...

      class Task(Base):
          files = relationship("TaskFile", backref="task")
          hints = relationship("Hint", backref="task")

      class Page(Base):
          notes = relationship("Note", backref="page")
          files = relationship("File", backref="page")
    views.py: |
      from tables import File, Hint

      def show(hint: Hint):
          return hint.task

      def source(file: File):
          return file.page
  head:
    tables.py: |
      from sqlalchemy.orm import declarative_base, relationship

      Base = declarative_base()

      class File(Base): ...
      class TaskFile(File): ...
      class Logo(File): ...
      class Hint(Base): ...
      class Note(Base): ...

      class Task(Base):
          files = relationship("TaskFile", backref="task")
          hints = relationship("Hint", backref="task")

      class Page(Base):
          notes = relationship("Note", backref="page")
          files = relationship("TaskFile", backref="page")
    views.py: |
      from tables import File, Hint

      def show(hint: Hint):
          return hint.task, File.query.one().task

      def source(file: File):
          return file.page
  broken: {}
  suspect:
    views.py:7: missing-member

- name: python/setting-read-with-and-without-a-fallback
  why: A default in one function does not save the plain read in another.
  base:
    proj/settings.py: |
      INSTALLED_APPS = []
      PAGE_LIMIT = 20
    proj/__init__.py: ''
    app/views.py: |
      from django.conf import settings
      def size():
          return settings.PAGE_LIMIT
      def other():
          return getattr(settings, "PAGE_LIMIT", 1)
  head:
    proj/settings.py: |
      INSTALLED_APPS = []
      PER_PAGE = 20
  broken: {}
  suspect:
    app/views.py:3: missing-name

- name: python/view-that-assigns-its-queryset-from-itself
  why: The view's model is taken from `queryset`, and the type of `queryset` from the model. That must come to an end.
  files:
    views.py: |
      from rest_framework import viewsets
      class Sorted(viewsets.ModelViewSet):
          def narrow(self):
              self.queryset = self.queryset.filter(open=True)
              self.queryset = self.queryset.order_by("name")
      class Page:
          def size(self): ...
      def page(rows) -> Page: ...
      def show(view: Sorted):
          return (view.queryset or page(None)).size()
  target: views.py::Page.size
  direct: [views.py::show]
