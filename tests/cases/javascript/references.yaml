- name: javascript/middleware-registered-at-file-level
  why: A function passed to a router in file-level code makes that file a dependent.
  files:
    auth.js: |
      function authorize(req, res, next) {
        next();
      }

      module.exports = { authorize };
    routes/orders.js: |
      const router = require("express").Router();
      const { authorize } = require("../auth");

      router.get("/orders", authorize, (req, res) => res.end());

      function protect(app) {
        app.use(authorize);
      }

      module.exports = { router, protect };
    routes/cards.js: |
      const router = require("express").Router();

      function authorize(req, res) {
        res.end();
      }

      router.post("/cards", authorize);

      module.exports = { router };
  target: auth.js::authorize
  direct: [routes/orders.js, routes/orders.js::protect]
  never: [routes/cards.js]

- name: javascript/global-or-other-language-with-same-name
  why: A call to a runtime global, or a call in another language, must not bind to a project function that was never imported.
  files:
    web/store.mjs: |
      export function fetch(key) {
        return key;
      }
    web/prefs.mjs: |
      import { fetch } from "./store.mjs";

      export function theme() {
        return fetch("theme");
      }
    web/health.mjs: |
      export function ping() {
        return fetch("/health");
      }
    web/sync.py: |
      from remote import fetch

      def pull():
          return fetch("origin")
  target: web/store.mjs::fetch
  direct: [web/prefs.mjs::theme]
  never: [web/health.mjs::ping, web/sync.py::pull]
