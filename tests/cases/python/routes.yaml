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
