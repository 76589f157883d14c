- name: java/method-returns-a-future
  why: A future is no boolean. New code may test one for null.
  base:
    Auth.java: |
      import java.util.concurrent.CompletableFuture;
      class Auth {
        boolean check() { throw new Error(); }
      }
    Door.java: |
      class Door {
        int tested(Auth auth) { return auth.check() ? 1 : 0; }
        // More
      }
  head:
    Auth.java: |
      import java.util.concurrent.CompletableFuture;
      class Auth {
        CompletableFuture<Boolean> check() { throw new Error(); }
      }
    Door.java: |
      class Door {
        int tested(Auth auth) { return auth.check() ? 1 : 0; }
        void stop(Auth auth) { var job = auth.check(); if (job != null) job.cancel(true); }
      }
  broken:
    Door.java:2: missing-await
