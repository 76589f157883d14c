# A small application for each framework. `routes` is all that it serves, as "METHOD URL handler".
# `requests` has, by function, the routes that its requests reach: every function with a REQUESTS edge is listed.
django:
  files:
    site/urls.py: |
      from django.conf import settings
      from django.urls import include, path, re_path
      from rest_framework import routers
      from dock import views
      router = routers.SimpleRouter(trailing_slash=False)
      router.register("boats", views.Boats, basename="boat")
      urlpatterns = [path("dock/", include("dock.urls")), path("api/", include(router.urls))]
      urlpatterns += [re_path(r"^year/(?P<year>\d+)/$", views.year)]
      if settings.ROOT:
          urlpatterns = [path(settings.ROOT, include(urlpatterns))]
    dock/__init__.py: ""
    dock/urls.py: |
      from django.contrib.auth.decorators import login_required
      from django.urls import path
      from . import views
      app_name = "dock"
      urlpatterns = [path("<int:key>/", login_required(views.bay), name="bay"), path("form/", views.Form.as_view(), name="form")]
    dock/views.py: |
      from django.shortcuts import redirect
      from django.views import View
      from rest_framework import viewsets
      from rest_framework.decorators import action
      def bay(request, key): ...
      def year(request, year): return redirect("dock:bay", 1)
      class Form(View):
          def get(self, request): ...
          def post(self, request): ...
      class Boats(viewsets.ReadOnlyModelViewSet):
          lookup_field = "name"
          def list(self, request): ...
          @action(detail=True, methods=["post"], url_path="set-sail")
          def sail(self, request, name): ...
    tests/test_dock.py: |
      from django.test import TestCase
      from django.urls import reverse
      class T(TestCase):
          def send(self, url): return self.client.post(url)
          def test_post(self): self.send(reverse("dock:form") + "?a=1")
          def test_sail(self): self.client.post(reverse("boat-sail", args=["ada"]))
          def test_format(self): self.client.get("/dock/%d/" % 7)
          def test_no_number(self): self.client.get("/dock/seven/")
          def test_extra_slash(self): self.client.get("/api/boats/")
  routes:
    - /dock/{key}/ bay
    - GET /dock/form/ Form.get
    - POST /dock/form/ Form.post
    - /year/{year}/ year
    - GET /api/boats Boats.list
    - GET /api/boats/{name} Boats
    - POST /api/boats/{name}/set-sail Boats.sail
  requests: {year: [bay], T.test_post: [Form.post], T.test_sail: [Boats.sail], T.test_format: [bay]}

flask:
  files:
    app.py: |
      from flask import Flask
      from boats import boats, api
      def create():
          app = Flask(__name__)
          app.register_blueprint(boats, url_prefix="/fleet")
          app.register_blueprint(api)
          return app
    boats.py: |
      from flask import Blueprint, request, url_for
      from flask.views import MethodView
      from flask_restx import Api, Namespace, Resource
      boats = Blueprint("boats", __name__, url_prefix="/replaced")
      @boats.route("/<int:key>", methods=["GET", "PUT"])
      @boats.route("/<path:rest>")
      def show(key): return request.args.get("page")
      class Crew(MethodView):
          def get(self): return url_for("boats.show", key=1)
      boats.add_url_rule("/crew", view_func=Crew.as_view("crew"))
      api = Blueprint("api", __name__, url_prefix="/api")
      tags = Namespace("tags")
      Api(api).add_namespace(tags)
      @tags.route("/<key>")
      class Tag(Resource):
          def delete(self, key): ...
    test_app.py: |
      from app import create
      def test_crew():
          with create().test_client() as c:
              c.get("/fleet/crew")
      def test_tag(client): client.delete("/api/tags/{}".format(1))
      def test_other_method(client): client.post("/api/tags/1")
  routes:
    - GET /fleet/{key} show
    - PUT /fleet/{key} show
    - GET /fleet/{rest...} show
    - GET /fleet/crew Crew.get
    - DELETE /api/tags/{key} Tag.delete
  requests: {Crew.get: [show], test_crew: [Crew.get], test_tag: [Tag.delete]}

fastapi:
  files:
    config.py: |
      class Settings:
          API: str = "/api/v1"
      settings = Settings()
    main.py: |
      from fastapi import APIRouter as Router, FastAPI
      from starlette.routing import Route
      from config import settings
      def ping(request): ...
      boats = Router(prefix="/boats")
      @boats.get("/{key}")
      def boat(key): ...
      @boats.get("/mine")
      def mine(): ...
      app = FastAPI(routes=[Route("/ping", ping)])
      app.include_router(boats, prefix=settings.API)
      app.include_router(boats, prefix="/old")
    sdk.py: |
      import httpx, requests
      client = httpx.Client(base_url="http://localhost:8000/api/v1")
      def own(): return client.get("/boats/mine").headers.get("etag")
      def any_(key): return requests.request("GET", f"http://backend/old/boats/{key}")
      def foreign(): return requests.get("https://example.org/ping")
      def guess(base): return requests.get(f"{base}/ping")
    web/sdk.ts: |
      export const generated = (options) => (options.client ?? client).get({ url: "/api/v1/boats/{key}", ...options });
      export const older = () => __request(OpenAPI, { method: "GET", url: "/ping" });
      export const unknownBase = () => fetch(`${process.env.API}/v1/boats/mine?all`);
  routes:
    - GET /ping ping
    - GET /api/v1/boats/{key} boat
    - GET /api/v1/boats/mine mine
    - GET /old/boats/{key} boat
    - GET /old/boats/mine mine
  requests: {own: [mine], any_: [boat], generated: [boat], older: [ping], unknownBase: [mine]}

express:
  files:
    server.js: |
      const express = require("express");
      const app = express();
      function start() {
        const crew = require("./crew");
        app.use("/api/boats", auth, require("./boats"));
        app.use("/api", crew);
        app.get("*", page);
      }
      function page(req, res) { req.get(header); }
      module.exports = app;
    boats.js: |
      const router = require("express").Router();
      function list() {}
      function add() {}
      function show() {}
      router.route("/").get(list).post(add);
      router.get("/:key(\\d+)/:tab?", auth, wrap(show));
      module.exports = router;
    crew.js: |
      const { Router } = require("express");
      const router = Router();
      function crew() {}
      router.all(["/crew", "/staff"], crew);
      module.exports = router;
    web/http.ts: |
      import axios from "axios";
      import ky from "ky";
      export const http = axios.create({ baseURL: "/api" });
      export const k = ky.create({ prefixUrl: "/api" });
      export const api = (path: string, init?: RequestInit) => fetch(`/api${path}`, { ...init });
    web/use.ts: |
      import axios from "axios";
      import { http, k, api } from "./http";
      export const viaAxios = () => http.post("/boats");
      export const viaConfig = () => axios({ method: "post", url: "/api/boats" });
      export const viaKy = () => k.get("staff").json();
      export const viaWrapper = () => api("/boats");
      export const viaWrapperPost = () => api("/boats", { method: "POST" });
      export const viaTemplate = (key) => fetch("/api/boats/" + key);
      export const onlyCatchAll = () => fetch("/missing");
      export const aMap = () => new Map().get("/api/boats");
    test/boats.test.js: |
      const request = require("supertest");
      const app = require("../server");
      function viaSupertest() { return request(app).get("/api/boats/7/log").expect(200); }
  routes:
    - GET /api/boats list
    - POST /api/boats add
    - GET /api/boats/{key}/{tab?} show
    - /api/crew crew
    - /api/staff crew
    - GET /{...} page
  requests: {viaAxios: [add], viaConfig: [add], viaKy: [crew], viaWrapper: [list], viaWrapperPost: [add],
             viaTemplate: [show], viaSupertest: [show]}

hono:
  files:
    app.ts: |
      import { Hono } from "hono";
      import boats from "./boats";
      export const app = new Hono().basePath("/api");
      app.route("/boats", boats);
    boats.ts: |
      import { Hono } from "hono";
      const show = (c) => c.json({});
      export default new Hono().get("/", (c) => c.text("")).on(["PUT", "PATCH"], "/:key{[0-9]+}", show);
    app.test.ts: |
      import { app } from "./app";
      const put = () => app.request("/api/boats/1", { method: "PUT" });
  routes:
    - GET /api/boats default
    - PUT /api/boats/{key} show
    - PATCH /api/boats/{key} show
  requests: {put: [show]}

nestjs:
  files:
    main.ts: |
      async function bootstrap() { const app = await NestFactory.create(App); app.setGlobalPrefix("api"); }
    boats.ts: |
      import { Controller, Get, Post } from "@nestjs/common";
      @Controller("boats")
      export class Boats {
        @Get(":key") show() {}
        @Post() add() {}
      }
    web/service.ts: |
      import { HttpClient } from "@angular/common/http";
      export class Service {
        private url = "/api/boats";
        constructor(private http: HttpClient) {}
        load(key) { return this.http.get<Boat>(`${this.url}/${key}`); }
      }
  routes:
    - GET /api/boats/{key} Boats.show
    - POST /api/boats Boats.add
  requests: {Service.load: [Boats.show]}

folders:
  files:
    next/next.config.js: ""
    next/src/app/(shop)/api/[key]/route.ts: "export function GET() {}\nconst save = () => {};\nexport { save as PUT };\n"
    next/pages/api/boats/index.ts: "export default function boats() {}\n"
    next/pages/api/auth/[...rest].ts: "export default NextAuth({});\n"
    next/pages/log/[day].tsx: "export const getServerSideProps = () => ({});\nexport default function Page() {}\n"
    other/pages/api/client.ts: "export default function notARoute() {}\n"
    nuxt/server/api/crew/[id].post.ts: "export default defineEventHandler(() => 1);\n"
    nuxt/server/routes/index.ts: "export default defineEventHandler(() => 1);\n"
    nuxt/use.ts: "export const hire = () => $fetch('/api/crew/1', { method: 'POST' });\n"
    kit/src/routes/(app)/tides/[[day]]/+server.ts: "export const DELETE = () => {};\n"
    kit/src/routes/login/+page.server.ts: "export const load = () => {};\n"
  routes:
    - GET /api/{key} GET
    - PUT /api/{key} save
    - /api/boats boats
    - /api/auth/{rest...} default
    - GET /log/{day} getServerSideProps
    - POST /api/crew/{id} default
    - / default
    - DELETE /tides/{day?} DELETE
    - GET /login load
  requests: {hire: [default]}

go:
  files:
    go.mod: "module example.org/dock\n"
    gin.go: |
      package dock
      import "github.com/gin-gonic/gin"
      const api = "/gin"
      func serveGin() { r := gin.Default(); v1 := r.Group(api + "/v1"); addBoats(v1.Group("/boats")) }
      func addBoats(g *gin.RouterGroup) { g.GET("/:key", auth, show); g.Any("/files/*path", files) }
    echo.go: |
      package dock
      import "github.com/labstack/echo/v4"
      type Server struct{}
      func (s *Server) list() {}
      func (s *Server) serve(e *echo.Echo) { g := e.Group("/echo"); g.POST("/boats", s.list, auth) }
    chi.go: |
      package dock
      import "github.com/go-chi/chi/v5"
      func serveChi() {
        r := chi.NewRouter()
        r.Route("/chi", func(r chi.Router) { r.With(auth).Get("/", show); r.Mount("/admin", admin()) })
      }
      func admin() chi.Router { r := chi.NewRouter(); r.Delete("/{key:[0-9]+}", drop); return r }
    mux.go: |
      package dock
      import "net/http"
      func show() {}
      func files() {}
      func drop() {}
      func auth() {}
      func serveMux() {
        inner, outer := http.NewServeMux(), http.NewServeMux()
        inner.HandleFunc("PUT /boats/{key}", drop)
        outer.Handle("/mux/", http.StripPrefix("/mux", inner))
        http.Handle("/static/", http.HandlerFunc(files))
      }
    dock_test.go: |
      package dock
      import ("fmt"; "net/http"; "net/http/httptest")
      func TestShow() { httptest.NewRequest(http.MethodGet, fmt.Sprintf("/gin/v1/boats/%d", 1), nil) }
      func TestDrop(s *httptest.Server) { http.NewRequest("PUT", s.URL+"/mux/boats/1", nil) }
      func TestFiles() { r, _ := http.Get("http://localhost/static/a/b.css"); r.Header.Get("Etag") }
  routes:
    - GET /gin/v1/boats/{key} show
    - /gin/v1/boats/files/{path...} files
    - POST /echo/boats Server.list
    - GET /chi show
    - DELETE /chi/admin/{key} drop
    - PUT /mux/boats/{key} drop
    - /static/{...} files
  requests: {TestShow: [show], TestDrop: [drop], TestFiles: [files]}

java:
  files:
    Paths.java: 'class Paths { static final String API = "/api"; }'
    Boats.java: |
      import org.springframework.web.bind.annotation.*;
      @RestController @RequestMapping(Paths.API + "/boats")
      class Boats {
        @GetMapping({"", "/{key:\\d+}"}) void show() {}
        @RequestMapping(path = "/all", method = {RequestMethod.POST, RequestMethod.PUT}) void save() {}
      }
    Remote.java: |
      import org.springframework.cloud.openfeign.FeignClient;
      import org.springframework.web.bind.annotation.GetMapping;
      @FeignClient(name = "dock") interface Remote { @GetMapping("/api/boats") void boats(); }
    Crew.java: |
      import jakarta.ws.rs.*;
      @ApplicationPath("rest") class App {}
      @Path("crew") class Crew { @GET void list() {} @DELETE @Path("{id}") void fire() {} }
    own/Own.java: |
      package own;
      import org.example.Path;
      @interface GetMapping { String value(); }
      class Own { @GetMapping("/own") @Path("/foreign") void none() {} }
    src/test/java/BoatsTest.java: |
      import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
      class BoatsTest { void saves() { mvc.perform(put("/api/boats/all")); } }
  routes:
    - GET /api/boats Boats.show
    - GET /api/boats/{key} Boats.show
    - POST /api/boats/all Boats.save
    - PUT /api/boats/all Boats.save
    - GET /rest/crew Crew.list
    - DELETE /rest/crew/{id} Crew.fire
  requests: {Remote.boats: [Boats.show], BoatsTest.saves: [Boats.save]}

aspnet:
  files:
    Program.cs: |
      var app = builder.Build();
      app.MapGroup("/v1").RequireAuthorization().MapTides();
      static class Tides {
        public static void MapTides(this IEndpointRouteBuilder routes) { routes.MapGroup("tides").MapGet("/{day:int}", Show); }
        static void Show() {}
      }
    Boats.cs: |
      [Route("api/[controller]")] abstract class ApiController : ControllerBase {}
      class BoatsController : ApiController {
        [HttpGet] public void List() {}
        [HttpPost, Route("[action]")] public void SailAsync() {}
        [HttpDelete("/scrap/{*rest}")] public void Scrap() {}
      }
    Client.cs: |
      class Client(HttpClient http) { void Load() { http.GetFromJsonAsync<Boat>("/api/boats?page=1"); } }
  routes:
    - GET /v1/tides/{day} Tides.Show
    - GET /api/Boats BoatsController.List
    - POST /api/Boats/Sail BoatsController.SailAsync
    - DELETE /scrap/{rest...} BoatsController.Scrap
  requests: {Client.Load: [BoatsController.List]}

rust:
  files:
    Cargo.toml: "[package]\nname = \"dock\"\n"
    src/main.rs: |
      use axum::{routing::{get, post}, Router};
      mod tides;
      fn list() {}
      fn add() {}
      fn boats() -> Router { Router::new().route("/", get(list).post(add)).route("/{key}/sail", post(add)) }
      fn app() -> Router { Router::new().nest("/boats", boats()).layer(log()) }
      fn launch(base: &str) { rocket::build().mount([base, "/tides"].concat(), tides::routes()); }
    src/tides.rs: |
      #[get("/<day>?<unit>")] fn day() {}
      #[post("/files/<path..>", data = "<body>")] fn upload() {}
      pub fn routes() -> Vec<Route> { let mut all = Vec::new(); all.append(&mut routes![day, upload]); all }
    tests/tides.rs: |
      fn asks(client: Client) { client.get(format!("/tides/{}", 1)).dispatch(); }
  routes:
    - GET /boats list
    - POST /boats add
    - POST /boats/{key}/sail add
    - GET /tides/{day} day
    - POST /tides/files/{path...} upload
  requests: {asks: [day]}
