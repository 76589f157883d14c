# Other ways to write the same frameworks' routes and requests. frameworks.yaml has the format.
django-idioms:
  files:
    site/urls.py: |
      from django.conf.urls.i18n import i18n_patterns
      from django.contrib.admin import AdminSite
      from django.urls import include, path
      from rest_framework.routers import DefaultRouter
      from rest_framework.urlpatterns import format_suffix_patterns
      from dock import views
      class Site(AdminSite):
          def get_urls(self):
              return [path("jobs/", self.admin_view(views.jobs))] + super().get_urls()
      site = Site()
      router = DefaultRouter()
      router.register(r"tides", views.Tides)
      crew = [path("", views.crew, name="crew"), path("<slug:name>/", include([path("log/", views.log)]))]
      urlpatterns = [
          path("crew/", include(crew)),
          path("admin/", site.urls),
          *router.urls,
          path("sail/", views.Sail.as_view({"post": "hoist"})),
          path("ping/", views.ping),
      ]
      urlpatterns = format_suffix_patterns(urlpatterns)
    site/settings.py: |
      LOGIN_URL = "crew"
    dock/__init__.py: ""
    dock/views.py: |
      from rest_framework import viewsets
      from rest_framework.decorators import api_view
      def crew(request): ...
      def log(request, name): ...
      def jobs(request): ...
      @api_view(["GET"])
      def ping(request): ...
      class Tides(viewsets.ViewSet):
          queryset = Tide.objects.all()
          def list(self, request): ...
      class Sail(viewsets.ViewSet):
          def hoist(self, request): ...
    tests/urls.py: |
      from django.urls import include, path
      urlpatterns = [path("", include("site.urls"))]
    tests/test_dock.py: |
      from django.test import RequestFactory, TestCase
      class T(TestCase):
          url = "/crew/"
          def setUp(self): self.log = f"/crew/{self.name}/log/"
          def test_class_constant(self): self.client.get(self.url)
          def test_attribute(self): self.client.get(self.log)
          def test_redirect(self): self.assertRedirects(reply, "/ping/")
          def test_factory(self): RequestFactory().get("/ping/")
          def test_table(self):
              for url in ["/admin/jobs/", "/tides/"]:
                  self.client.get(url)
  routes:
    - /crew/ crew
    - /crew/{name}/log/ log
    - /admin/jobs/ jobs
    - "/admin/ "
    - "GET / "
    - GET /tides/ Tides.list
    - POST /sail/ Sail.hoist
    - /ping/ ping
  requests:
    LOGIN_URL: [crew]
    T.test_class_constant: [crew]
    T.test_attribute: [log]
    T.test_redirect: [ping]
    T.test_table: [Tides.list, jobs]

python-factories:
  files:
    api/__init__.py: ""
    api/boats.py: |
      from fastapi import APIRouter
      router = APIRouter(prefix="/boats")
      @router.get("")
      async def boats(): ...
    api/tides.py: |
      import fastapi
      router = fastapi.APIRouter()
      @router.api_route("/tides/{day:path}", methods=["GET", "POST"])
      def tides(day): ...
    api/main.py: |
      from fastapi import FastAPI
      from . import boats, tides
      PREFIX = "/api"
      def create_app():
          app, inner = FastAPI(), FastAPI()
          for module in (boats, tides):
              app.include_router(module.router, prefix=f"{PREFIX}/v2")
          inner.add_api_route("/health", health)
          app.mount("/inner", inner)
          return app
      def health(): ...
    web/__init__.py: |
      from flask import Blueprint, Flask, url_for
      parent = Blueprint("parent", __name__, url_prefix="/parent")
      child = Blueprint("child", __name__, url_prefix="/child")
      @child.post("/add")
      def add(): ...
      @child.get("/")
      def index(): return url_for(".add")
      parent.register_blueprint(child)
      def create_app():
          app = Flask(__name__)
          app.register_blueprint(parent)
          return app
    sdk.py: |
      import httpx, requests
      class Dock:
          def __init__(self, base):
              self.base = base
              self.session = requests.Session()
          def _send(self, method, path):
              return self.session.request(method, self.base + path)
          def boats(self): return self._send("GET", "/api/v2/boats")
      async def health():
          async with httpx.AsyncClient(base_url="http://localhost") as client:
              return await client.get("/inner/health")
  routes:
    - GET /api/v2/boats boats
    - GET /api/v2/tides/{day...} tides
    - POST /api/v2/tides/{day...} tides
    - GET /inner/health health
    - POST /parent/child/add add
    - GET /parent/child/ index
  requests: {Dock.boats: [boats], health: [health], index: [add]}

typescript-idioms:
  files:
    server/paths.ts: |
      export const PATHS = { boats: "/boats", crew: "/crew" } as const;
      export enum Version { One = "/v1" }
    server/controller.ts: |
      export class Boats { list = (req, res) => {}; add(req, res) {} }
      export const crew = { list(req, res) {} };
    server/routes.ts: |
      import express, { Router } from "express";
      import { PATHS, Version } from "./paths";
      import { Boats, crew } from "./controller";
      export function boatRoutes(boats: Boats) {
        const router = Router();
        router.get("/", boats.list);
        router.post("/", boats.add.bind(boats));
        return router;
      }
      export class Server {
        private app = express();
        private router: Router = express.Router();
        constructor() {
          this.router.get(PATHS.crew, crew.list);
          this.app.use(Version.One, this.router);
          this.app.use(`${Version.One}${PATHS.boats}`, boatRoutes(new Boats()));
        }
      }
    web/client.ts: |
      import axios from "axios";
      const BASE = import.meta.env.VITE_API ?? "/v1";
      class Api {
        private http = axios.create({ baseURL: BASE });
        async get<T>(path: string): Promise<T> { return (await this.http.get(path)).data; }
      }
      export const api = new Api();
      export const viaClass = () => api.get<string[]>("/crew");
      export const viaUrl = () => fetch(new URL("/v1/boats", location.origin));
      export const viaRequest = () => fetch(new Request("/v1/boats", { method: "POST" }));
      export const viaSwr = () => useSWR("/v1/crew", fetcher);
      export const viaString = () => { const url = new URL(`${BASE}/crew`); return fetch(url.toString()); };
      export const onlyLookedUp = () => table.match({ method: "GET", path: "/v1/crew" });
      export const notTheSample = () => fetch("/demo");
      export const viaOpenApiFetch = () => client.GET("/v1/crew", {});
    examples/chat/server.ts: |
      import express from "express";
      function demo() {}
      express().get("/demo", demo);
    examples/chat/web/page.ts: export const inSample = () => fetch("/demo");
  routes:
    - GET /demo demo
    - GET /v1/boats Boats.list
    - POST /v1/boats Boats.add
    - GET /v1/crew crew.list
  requests: {viaClass: [crew.list], viaUrl: [Boats.list], viaRequest: [Boats.add], viaSwr: [crew.list],
             viaString: [crew.list], viaOpenApiFetch: [crew.list], inSample: [demo]}

go-idioms:
  files:
    go.mod: "module example.org/dock\n"
    server.go: |
      package dock
      import ("net/http"; "github.com/gin-gonic/gin"; "github.com/go-chi/chi/v5"; "example.org/dock/boats")
      type Server struct { mux *http.ServeMux; engine *gin.Engine }
      func New() *Server { s := &Server{mux: http.NewServeMux(), engine: gin.New()}; s.routes(); return s }
      func (s *Server) tide() http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
      func (s *Server) crew(c *gin.Context) {}
      func (s *Server) routes() {
        s.mux.HandleFunc("GET /tides/{day}", s.tide())
        api := s.engine.Group("/api")
        {
          v1 := api.Group("v1").Use(auth)
          v1.GET("crew", s.crew)
        }
        r := chi.NewRouter()
        r.Mount("/boats", boats.Resource{}.Routes())
      }
    boats/boats.go: |
      package boats
      import "github.com/go-chi/chi/v5"
      type Resource struct{}
      func (b Resource) Get() {}
      func (b Resource) Routes() chi.Router {
        r := chi.NewRouter()
        r.Route("/{key}", func(r chi.Router) { r.Get("/", b.Get) })
        return r
      }
    server_test.go: |
      package dock
      import "net/http/httptest"
      func send(method, path string) { httptest.NewRequest(method, path, nil) }
      func TestCrew() { send("GET", "/api/v1/crew") }
  routes:
    - GET /tides/{day} Server.tide
    - GET /api/v1/crew Server.crew
    - GET /boats/{key} Resource.Get
  requests: {TestCrew: [Server.crew]}

jvm-and-dotnet-idioms:
  files:
    BoatsApi.java: |
      import org.springframework.web.bind.annotation.*;
      @RequestMapping("/api/boats")
      interface BoatsApi { @GetMapping("/{key}") String show(String key); }
      @RestController
      class Boats implements BoatsApi { public String show(String key) { return ""; } }
    Crew.java: |
      import org.springframework.web.bind.annotation.*;
      @RestController @RequestMapping(value = "${api.base:/api}/crew", produces = "application/json")
      class Crew {
        private static final String ONE = "/{id}";
        @DeleteMapping(ONE) void fire() {}
      }
    src/test/java/CrewTest.java: |
      import org.springframework.test.web.reactive.server.WebTestClient;
      import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
      class CrewTest {
        WebTestClient web;
        void fires() { mvc.perform(MockMvcRequestBuilders.delete("/api/crew/{id}", 1)); }
        void shows() { web.get().uri("/api/boats/{key}", 1).exchange(); }
      }
    Tides.cs: |
      [ApiController]
      [Route("api/v{version:apiVersion}/[controller]")]
      public class TidesController : ControllerBase {
        private const string Day = "{day:datetime}";
        [HttpGet(Day, Name = "tide")] public void Get() {}
      }
    TidesTests.cs: |
      class TidesTests { async Task Gets() { var client = factory.CreateClient(); await client.GetAsync($"/api/v1/tides/{day}"); } }
  routes:
    - GET /api/boats/{key} BoatsApi.show
    - DELETE /api/crew/{id} Crew.fire
    - GET /api/v{version}/Tides/{day} TidesController.Get
  requests: {CrewTest.fires: [Crew.fire], CrewTest.shows: [BoatsApi.show], TidesTests.Gets: [TidesController.Get]}

rust-idioms:
  files:
    Cargo.toml: "[package]\nname = \"dock\"\n"
    src/main.rs: |
      use axum::{routing, Router};
      mod boats;
      const API: &str = "/api";
      async fn main() {
          let mut api = Router::new().merge(boats::router());
          api = api.route("/ping", routing::get(ping));
          let app = Router::new().nest(API, api).with_state(state);
      }
      async fn ping() {}
      async fn ask(client: reqwest::Client) { client.get(format!("{}/api/boats/1", base())).send().await; }
      fn rocket() { rocket::build().mount("/tides", routes![boats::tide]).mount("/", routes![index]); }
      #[get("/")] fn index() {}
    src/boats.rs: |
      use axum::{routing::get, Router};
      pub fn router() -> Router<State> { Router::new().route("/boats/:key", get(show).delete(scrap)) }
      async fn show() {}
      async fn scrap() {}
      #[rocket::get("/<day>")] pub fn tide() {}
  routes:
    - GET /api/boats/{key} show
    - DELETE /api/boats/{key} scrap
    - GET /api/ping ping
    - GET /tides/{day} tide
    - GET / index
  requests: {ask: [show]}
