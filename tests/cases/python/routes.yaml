- name: python/route-path-that-the-front-end-calls
  why: 404 in the browser.
  base:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel

      app = FastAPI()

      class Boat(BaseModel):
          berth: int = 1

      @app.get("/api/boat")
      def boat() -> Boat:
          return Boat()
    web/boat.ts: |
      export async function berth() {
        const reply = await fetch("/api/boat");
        const body = await reply.json();
        return body.berth;
      }
  head:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel

      app = FastAPI()

      class Boat(BaseModel):
          berth: int = 1

      @app.get("/api/vessel")
      def boat() -> Boat:
          return Boat()
  reaches:
    web/boat.ts::berth: 1
  broken: {}
  suspect:
    web/boat.ts:2: missing-route

- name: python/response-field-that-the-front-end-reads
  why: undefined in the browser.
  base:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel

      app = FastAPI()

      class Boat(BaseModel):
          berth: int = 1

      @app.get("/api/boat")
      def boat() -> Boat:
          return Boat()
    web/boat.ts: |
      export async function berth() {
        const reply = await fetch("/api/boat");
        const body = await reply.json();
        return body.berth;
      }
  head:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel

      app = FastAPI()

      class Boat(BaseModel):
          slip: int = 1

      @app.get("/api/boat")
      def boat() -> Boat:
          return Boat()
  broken: {}
  suspect:
    web/boat.ts:4: missing-response-field

- name: python/route-with-its-prefixes-and-its-test
  why: A route is named by its whole URL, and reached by the test that requests that URL and by no other.
  base:
    app/__init__.py: ''
    app/boats.py: |
      from fastapi import APIRouter

      router = APIRouter(prefix="/boats")

      @router.get("/{key}")
      def boat(key: int):
          return {"key": key}

      @router.post("/")
      def launch():
          return {}
    app/main.py: |
      from fastapi import FastAPI
      from app.boats import router

      API = "/api/v2"
      app = FastAPI()
      app.include_router(router, prefix=API)
    tests/conftest.py: |
      import pytest
      from fastapi.testclient import TestClient
      from app.main import app

      @pytest.fixture
      def client():
          return TestClient(app)
    tests/test_read.py: |
      from app.main import API

      def test_read(client):
          assert client.get(f"{API}/boats/7").json() == {"key": 7}
    tests/test_launch.py: |
      def test_launch(client):
          assert client.post("/api/v2/boats/").status_code == 200
  head:
    app/boats.py: |
      from fastapi import APIRouter

      router = APIRouter(prefix="/boats")

      @router.get("/{key}")
      def boat(key: int):
          return {"key": key + 1}

      @router.post("/")
      def launch():
          return {}
  processes: ['GET /api/v2/boats/{key}']
  tests: [tests/test_read.py]
  not_tests: [tests/test_launch.py]
  broken: {}

- name: python/route-and-its-caller-move-together
  why: The change renames the URL on both sides.
  base:
    api.py: |
      from flask import Flask

      app = Flask(__name__)

      @app.get("/api/boat")
      def boat():
          return {}
    web/boat.ts: |
      export const boat = () => fetch("/api/boat");
  head:
    api.py: |
      from flask import Flask

      app = Flask(__name__)

      @app.get("/api/vessel")
      def boat():
          return {}
    web/boat.ts: |
      export const boat = () => fetch("/api/vessel");
  suspect: {}
  broken: {}

- name: python/prefix-moves-every-route-below-it
  why: No handler is edited. Only the requests that had these routes are reported, even if a catch-all takes them now.
  policy: {gateways: {/proxy: /api, "https://dock.example.org/v1": /api}}
  base:
    config.py: |
      API = "/api"
    boats.py: |
      from fastapi import APIRouter
      router = APIRouter(prefix="/boats")
      @router.get("/{key}")
      def boat(key): ...
    main.py: |
      from fastapi import FastAPI
      import boats
      app = FastAPI()
      app.include_router(boats.router, prefix="/api")
      @app.get("/api/{rest:path}")
      def fallback(rest): ...
    web/use.ts: |
      export const direct = (key) => fetch(`/api/boats/${key}`);
      export const proxied = () => fetch("/proxy/boats/1");
      export const hosted = () => fetch("https://dock.example.org/v1/boats/1");
      export const foreign = () => fetch("https://example.com/api/boats/1");
      export const neverMatched = () => fetch("/other/boats/1");
      export const alwaysCaught = () => fetch("/api/tides");
  head:
    main.py: |
      from fastapi import FastAPI
      import boats
      app = FastAPI()
      app.include_router(boats.router, prefix="/v2")
      @app.get("/api/{rest:path}")
      def fallback(rest): ...
    test_gone.py: |
      def test_old_url(client):
          assert client.get("/api/boats/1").status_code == 404
  reaches:
    web/use.ts::direct: 1
  never: [web/use.ts::foreign]
  broken: {}
  suspect:
    web/use.ts:1: missing-route
    web/use.ts:2: missing-route
    web/use.ts:3: missing-route

- name: python/route-loses-its-method-or-its-mount
  why: A route that is registered in a way that cannot be followed is no route that is gone.
  base:
    app.py: |
      from flask import Flask
      import crew, tides
      app = Flask(__name__)
      app.register_blueprint(crew.crew, url_prefix="/crew")
      app.register_blueprint(tides.tides, url_prefix="/tides")
      @app.route("/boats", methods=["GET", "POST"])
      def boats(): ...
      @app.get("/users/me")
      def me(): ...
      @app.get("/users/<name>")
      def user(name): ...
    crew.py: |
      from flask import Blueprint
      crew = Blueprint("crew", __name__)
      @crew.get("/all")
      def everyone(): ...
    tides.py: |
      from flask import Blueprint
      tides = Blueprint("tides", __name__)
      @tides.get("/today")
      def today(): ...
    use.js: |
      const list = () => fetch("/boats");
      const add = () => fetch("/boats", { method: "POST" });
      const crew = () => fetch("/crew/all");
      const tides = () => fetch("/tides/today");
      const me = () => fetch("/users/me");
    slip.js: |
      const slip = () => fetch("/boats");
  head:
    app.py: |
      from flask import Flask
      import plugins, tides
      app = Flask(__name__)
      plugins.install(app, {"/tides": tides.tides})
      @app.route("/boats")
      def boats(): ...
      @app.get("/users/self")
      def me(): ...
      @app.get("/users/<name>")
      def user(name): ...
    slip.js: |
      const slip = () => fetch("/boat");
  broken: {}
  suspect:
    use.js:2: missing-route
    use.js:3: missing-route
    use.js:5: missing-route
    slip.js:1: missing-route

- name: python/response-field-read-in-other-ways
  why: Through a wrapper, a pattern, a caller and a generated type. An alias keeps a name, and a new field harms nobody.
  base:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel, Field
      app = FastAPI()
      class Boat(BaseModel):
          name: str
          berth: int
          size: int
      @app.get("/boats", response_model=list[Boat])
      def boats(): ...
      @app.get("/tide")
      def tide():
          return {"level": 1, "status": "low"}
    web/types.gen.ts: |
      export type Boat = {
        name: string;
        berth: number;
        size: number;
      };
      export type BoatsResponses = { 200: Array<Boat> };
      export const readBoats = () => client.get<BoatsResponses>({ url: "/boats" });
    web/use.ts: |
      import type { Boat } from "./types.gen";
      export const show = (boat: Boat) => boat.berth;
      export const size = (boat: Boat) => boat.size;
      const api = async (path) => (await fetch(path)).json();
      export const berths = () => api("/boats").then((all) => all.map((each) => each.berth));
      export async function level() {
        const reply = await fetch("/tide");
        if (reply.status > 299) return;
        const { level } = await reply.json();
      }
      export const loadTide = async () => (await fetch("/tide")).json();
    web/caller.ts: |
      import { loadTide } from "./use";
      export const caller = async () => (await loadTide()).level;
  head:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel, Field
      app = FastAPI()
      class Boat(BaseModel):
          name: str
          slip: int
          length: int = Field(alias="size")
      @app.get("/boats", response_model=list[Boat])
      def boats(): ...
      @app.get("/tide")
      def tide():
          return {"height": 1}
  broken: {}
  suspect:
    web/types.gen.ts:3: missing-response-field
    web/use.ts:2: missing-response-field
    web/use.ts:5: missing-response-field
    web/use.ts:9: missing-response-field
    web/caller.ts:2: missing-response-field

- name: python/django-url-name-changed
  why: NoReverseMatch in code and in templates.
  base:
    urls.py: |
      from django.urls import path
      import views

      urlpatterns = [path("bay/", views.bay, name="bay")]
    views.py: |
      from django.urls import reverse

      def bay(request):
          return None

      def link():
          return reverse("bay")
    templates/nav.html: |
      <a href="{% url 'bay' %}">Bay</a>
  head:
    urls.py: |
      from django.urls import path
      import views

      urlpatterns = [path("bay/", views.bay, name="dock")]
  broken: {}
  suspect:
    views.py:7: missing-route
    templates/nav.html:1: missing-route
- name: python/redirect-to-an-edited-page-leads-no-further
  why: A guard that names the login route does not run its handler, nor do the views behind that guard.
  base:
    web.py: |
      from flask import Flask, redirect, url_for
      from text import greeting

      app = Flask(__name__)

      @app.route("/login")
      def login():
          return greeting()

      def guard():
          return redirect(url_for("login"))

      @app.route("/boats")
      def boats():
          return guard()
    text.py: |
      def greeting():
          return "Hello"
  head:
    web.py: |
      from flask import Flask, redirect, url_for
      from text import greeting

      app = Flask(__name__)

      @app.route("/login")
      def login():
          return greeting() + "!"

      def guard():
          return redirect(url_for("login"))

      @app.route("/boats")
      def boats():
          return guard()
    text.py: |
      def greeting():
          return "Ahoy"
  broken: {}
  reaches: {web.py::guard: 1}
  never: [web.py::boats]
  processes: [GET /login]

- name: python/view-set-named-after-its-queryset
  why: Without a basename, the routes are named after the model, however it is spelled.
  base:
    api/models.py: |
      from django.db import models
      class Ticket(models.Model):
          subject = models.TextField()
    api/__init__.py: ''
    api/views.py: |
      from rest_framework import viewsets
      from . import models
      class TicketViewSet(viewsets.ModelViewSet):
          queryset = models.Ticket.objects.select_related("x").order_by("id")
    urls.py: |
      from rest_framework.routers import DefaultRouter
      from api import views
      router = DefaultRouter()
      router.register("tickets", views.TicketViewSet)
      urlpatterns = router.urls
    api/tests.py: |
      from django.urls import reverse
      def test_list(client):
          client.get(reverse("ticket-list"))
  head:
    urls.py: |
      from rest_framework.routers import DefaultRouter
      from api import views
      router = DefaultRouter()
      router.register("tickets", views.TicketViewSet, basename="issue")
      urlpatterns = router.urls
  broken: {}
  suspect:
    api/tests.py:3: missing-route

- name: python/response-made-of-keywords
  why: The keywords of `jsonify` are the fields.
  base:
    app.py: |
      from flask import Flask, jsonify
      app = Flask(__name__)
      @app.get("/api/me")
      def me():
          return jsonify(user_name="a")
    static/me.js: |
      async function me() {
        const r = await fetch("/api/me");
        const { user_name } = await r.json();
        return user_name;
      }
  head:
    app.py: |
      from flask import Flask, jsonify
      app = Flask(__name__)
      @app.get("/api/me")
      def me():
          return jsonify(login="a")
  broken: {}
  suspect:
    static/me.js:3: missing-response-field

- name: python/view-renamed-under-its-old-endpoint
  why: The string in the template names a route, and not the function.
  base:
    app/__init__.py: |
      from flask import Flask

      def create_app():
          app = Flask(__name__)
          from app.auth import bp as auth_bp
          app.register_blueprint(auth_bp, url_prefix="/auth")
          return app
    app/auth.py: |
      from flask import Blueprint, redirect, render_template, url_for

      bp = Blueprint("auth", __name__)

      @bp.route("/login", methods=["GET", "POST"])
      def login():
          return render_template("auth/login.html")

      @bp.get("/logout")
      def logout():
          return redirect(url_for(".login"))
    app/templates/auth/login.html: |
      <form action="{{ url_for('auth.login') }}"></form>
  head:
    app/auth.py: |
      from flask import Blueprint, redirect, render_template, url_for

      bp = Blueprint("auth", __name__)

      @bp.route("/login", methods=["GET", "POST"], endpoint="login")
      def sign_in():
          return render_template("auth/login.html")

      @bp.get("/logout")
      def logout():
          return redirect(url_for(".login"))
  broken: {}

- name: python/reply-moved-to-a-helper
  why: Only the error's reply is still understood, and the handler still writes the key.
  base:
    app.py: |
      from flask import Flask, jsonify, request
      from lib import respond
      app = Flask(__name__)
      @app.get("/api/me")
      def me():
          if not request.args:
              return jsonify({"error": "no"}), 400
          return jsonify({"user_name": "a"})
    lib.py: |
      from flask import jsonify
      def respond(**fields):
          return jsonify(fields)
    static/me.js: |
      async function me() {
        const r = await fetch("/api/me");
        return (await r.json()).user_name;
      }
  head:
    app.py: |
      from flask import Flask, jsonify, request
      from lib import respond
      app = Flask(__name__)
      @app.get("/api/me")
      def me():
          if not request.args:
              return jsonify({"error": "no"}), 400
          return respond(user_name="a")
  broken: {}

- name: python/response-field-kept-by-an-alias-generator
  why: The field is still sent in camel case.
  base:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel, ConfigDict
      from pydantic.alias_generators import to_camel
      app = FastAPI()
      class Book(BaseModel):
          pageCount: int
      @app.get("/book")
      def book() -> Book: ...
    b.js: |
      export const n = async () => (await (await fetch("/book")).json()).pageCount;
  head:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel, ConfigDict
      from pydantic.alias_generators import to_camel
      app = FastAPI()
      class Book(BaseModel):
          model_config = ConfigDict(alias_generator=to_camel)
          page_count: int
      @app.get("/book")
      def book() -> Book: ...
  broken: {}

- name: python/response-field-now-computed
  why: A computed field is sent as a stored one is.
  base:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel, computed_field
      app = FastAPI()
      class Book(BaseModel):
          title: str
          page_count: int
      @app.get("/book")
      def book() -> Book: ...
    b.js: |
      export const n = async () => (await (await fetch("/book")).json()).page_count;
  head:
    api.py: |
      from fastapi import FastAPI
      from pydantic import BaseModel, computed_field
      app = FastAPI()
      class Book(BaseModel):
          title: str
          @computed_field
          def page_count(self) -> int:
              return 1
      @app.get("/book")
      def book() -> Book: ...
  broken: {}
