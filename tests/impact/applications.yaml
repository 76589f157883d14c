# Each edit appends to a word of one file, or replaces it with `to`. It selects exactly the `known` and `widened` tests.
django:
  files:
    dock/__init__.py: ""
    dock/settings.py: |
      MIDDLEWARE = ["dock.hooks.Stamp"]
      MIDDLEWARE.append("django.middleware.common.CommonMiddleware")
      ROOT_URLCONF = "dock.urls"
      TIME_ZONE = "ZONE"
    dock/hooks.py: |
      class Stamp:
          def __call__(self, request):
              return "STAMP"
    dock/urls.py: |
      from django.urls import path
      from dock import views
      urlpatterns = [
          path("boats/", views.boats, name="boats"),
          path("moor/", views.moor, name="moor"),
          path("crew/<int:key>/", views.crew, name="crew"),
      ]
    dock/views.py: |
      from django.shortcuts import redirect, render
      def boats(request):
          return render(request, "boats.html", {"title": "BOATS"})
      def moor(request):
          return redirect("boats")
      def crew(request, key):
          return "CREW"
    dock/mail.py: |
      from django.template.loader import render_to_string
      def send(kind):
          return render_to_string("mail/%s-body.html" % kind)
    dock/templatetags/tools.py: |
      from django import template
      register = template.Library()
      @register.simple_tag
      def pager():
          return "PAGER"
    dock/templates/boats.html: '{% load tools %}{% pager %}<a href="{% url "crew" 1 %}">'
    dock/templates/404.html: "{{ LOST }}"
    dock/templates/mail/welcome-body.html: "{{ WELCOME }}"
    tests/test_boats.py: |
      from django.test import TestCase
      class Boats(TestCase):
          def test_it(self):
              self.client.get("/boats/")
    tests/test_stays.py: |
      from django.test import TestCase
      class Stays(TestCase):
          def test_it(self):
              self.client.post("/moor/")
    tests/test_follows.py: |
      from django.test import TestCase
      class Follows(TestCase):
          def test_it(self):
              self.client.post("/moor/", follow=True)
    tests/test_partly.py: |
      from django.test import TestCase
      class Partly(TestCase):
          def test_it(self):
              self.client.get("/crew" + self.rest())
    tests/test_tag.py: |
      from django.template import Template
      def test_it():
          Template("{% load tools %}{% pager %}")
    tests/test_mail.py: |
      from django.test import RequestFactory
      from dock.mail import send
      def test_it():
          RequestFactory().get("/elsewhere/")
          send("welcome")
  edits:
    CREW: {widened: [partly], why: "`/crew/{key}/` may be requested by tests whose URL is not known"}
    BOATS: {known: [boats], widened: [follows], why: follow redirects}
    PAGER: {known: [boats, tag], widened: [follows]}
    STAMP: {known: [boats, stays, follows, partly]}
    LOST: {widened: [boats, stays, follows, partly], why: "nothing names `dock/templates/404.html`"}
    WELCOME: {widened: [mail], why: put together}
    '"ZONE': {widened: [boats, stays, follows, partly, tag, mail], why: "the framework reads `TIME_ZONE`"}

flask:
  files:
    dock.py: |
      from flask import Flask
      app = Flask(__name__)
      @app.route("/boats")
      def boats():
          return "BOATS"
      @app.route("/crew")
      def crew():
          return "CREW"
      @app.before_request
      def guard():
          return "GUARD"
      def helper():
          return "HELPER"
    tests/conftest.py: |
      import pytest
      from dock import app
      @pytest.fixture
      def client():
          return app.test_client()
    tests/test_boats.py: "def test_it(client):\n    client.get('/boats')\n"
    tests/test_crawl.py: "from crawler import crawl\ndef test_it(client):\n    crawl(client)\n"
    tests/test_unit.py: "def test_it():\n    pass\n"
  edits:
    BOATS: {known: [boats]}
    CREW: {widened: [crawl], why: "no test's request was matched to `GET /crew`"}
    GUARD: {widened: [boats, crawl], why: "a decorator registers `guard`"}
    HELPER: {}
    'route("/boats': {known: [boats], widened: [crawl]}

express:
  files:
    src/handlers.ts: |
      export function boats(req, res) { res.send("BOATS") }
      export function crew(req, res) { res.send("CREW") }
      export function guard(req, res, next) { next("GUARD") }
    src/app.ts: |
      import express from "express";
      import { boats, crew, guard } from "./handlers";
      export const app = express();
      app.use(guard);
      app.get("/boats", boats);
      app.get("/crew/:key", crew);
    web/button.ts: export const label = () => "BUTTON";
    test/boats.test.ts: |
      import request from "supertest";
      import { app } from "../src/app";
      it("lists", () => request(app).get("/boats"));
    test/crew.test.ts: |
      import inject from "light-my-request";
      import { app } from "../src/app";
      it("shows", () => inject(app, { url: `/crew/${7}` }));
    e2e/pages.spec.ts: |
      import { test } from "@playwright/test";
      test("opens", ({ page }) => page.click("a"));
  edits:
    BOATS: {known: [boats], widened: [pages]}
    CREW: {known: [crew], widened: [pages]}
    GUARD: {known: [boats, crew], widened: [pages]}
    BUTTON: {widened: [pages], why: drive a browser}

spring:
  files:
    src/main/java/Boats.java: |
      import org.springframework.web.bind.annotation.*;
      @RestController
      class Boats {
        @GetMapping("/boats")
        String list() { return "BOATS"; }
      }
    src/main/java/Errors.java: |
      import org.springframework.web.bind.annotation.*;
      @ControllerAdvice
      class Errors {
        @ExceptionHandler
        String handle(Exception error) { return "ERRORS"; }
      }
    src/test/java/BoatsTest.java: |
      import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
      class BoatsTest { @Test void lists() { mvc.perform(get("/boats")); } }
    src/test/java/StartTest.java: "@SpringBootTest\nclass StartTest { @Test void starts() {} }"
    src/test/java/UnitTest.java: "class UnitTest { @Test void adds() {} }"
  edits:
    BOATS: {known: [BoatsTest]}
    ERRORS: {widened: [BoatsTest, StartTest], why: "the framework finds `Errors` by itself"}
