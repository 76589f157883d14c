- name: python/log-line-added
  why: A log statement that only reads changes nothing for a caller.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          log.debug("wrapped %s", text)
          return body
  risk: LOW
  broken: {}

- name: python/log-line-with-a-side-effect
  why: The argument of the log statement takes a key out of the result.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          log.debug("wrapped %s", body.pop("text"))
          return body
  risk: CRITICAL
  broken: {}

- name: python/local-renamed
  why: No caller sees a local's name.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          payload = {"text": text, "status": WORDS["ok"]}
          return payload
  risk: LOW
  broken: {}

- name: python/type-hints-added
  why: Nothing reads these annotations at run time, and the caller fits them.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text: str) -> dict[str, str]:
          body = {"text": text, "status": WORDS["ok"]}
          return body
  risk: LOW
  broken: {}

- name: python/type-hint-that-a-framework-reads
  why: The framework now converts and validates the query parameter.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    paging.py: |
      def paging(limit=10):
          return limit
    api.py: |
      from fastapi import Depends, FastAPI
      from paging import paging

      app = FastAPI()

      @app.get("/boats")
      def boats(limit=Depends(paging)):
          return [limit]
  head:
    paging.py: |
      def paging(limit: int = 10):
          return limit
  risk: CRITICAL
  broken: {}

- name: python/optional-parameter-guards-new-code
  why: With the default, which is all that the caller passes, the old statements run.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text, hint=None):
          body = {"text": text, "status": WORDS["ok"]}
          if hint is not None:
              body["hint"] = hint
          return body
  risk: LOW
  broken: {}

- name: python/optional-parameter-whose-default-runs-new-code
  why: The default takes the new branch, so every caller gets another result.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text, short=True):
          body = {"text": text, "status": WORDS["ok"]}
          if short:
              del body["status"]
          return body
  risk: CRITICAL
  broken: {}

- name: python/key-added-to-a-table
  why: The table is read only by other literal keys.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done", "no": "Refused"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
  risk: LOW
  broken: {}

- name: python/key-added-to-a-table-that-is-searched
  why: The new key lets another role in.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    roles.py: |
      RIGHTS = {"owner": "all"}
    door.py: |
      from roles import RIGHTS

      def may_enter(role):
          return role in RIGHTS
  head:
    roles.py: |
      RIGHTS = {"owner": "all", "guest": "none"}
  risk: CRITICAL
  broken: {}

- name: python/function-extracted
  why: With the new helper written out again, the function is the one that it was.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def _body(text):
          return {"text": text, "status": WORDS["ok"]}

      def wrap(text):
          body = _body(text)
          return body
  risk: LOW
  broken: {}

- name: python/function-extracted-with-a-change
  why: The helper is not what it replaces.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def _body(text):
          return {"text": text.upper(), "status": WORDS["ok"]}

      def wrap(text):
          body = _body(text)
          return body
  risk: CRITICAL
  broken: {}

- name: python/every-caller-was-updated
  why: The change rewrites the only call, and that caller is rated as a change of its own.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text, code):
          body = {"text": text, "status": WORDS["ok"], "code": code}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home", 200)
  risk: LOW
  broken: {}

- name: python/caller-edited-away-from-the-call
  why: An edit elsewhere in the caller does not show that its call was looked at.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text[:3], "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          assert wrap is not None
          return wrap("home")
  risk: CRITICAL
  broken: {}

- name: python/plain-matrix-on-request
  why: Under `rate_by` reach, the kind of edit plays no part.
  policy:
    rate_by: reach
    thresholds:
      critical:
        direct: 1
  base:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          body = {"text": text, "status": WORDS["ok"]}
          return body
    routes.py: |
      from reply import wrap

      def home():
          return wrap("home")
  head:
    reply.py: |
      import logging

      log = logging.getLogger(__name__)
      WORDS = {"ok": "Done"}

      def wrap(text):
          payload = {"text": text, "status": WORDS["ok"]}
          return payload
  risk: CRITICAL
  broken: {}
