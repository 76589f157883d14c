- name: kotlin/function-becomes-suspend
  why: A coroutine may call it, and a plain function or an inlined lambda in one may not.
  base:
    Api.kt: |
      fun load() = 1
    Use.kt: |
      import kotlinx.coroutines.runBlocking
      fun plain() = load()
      fun inlined(all: List<Int>) = all.forEach { load() }
      suspend fun waits() = load()
      fun starts() = runBlocking { load() }
    Old.java: |
      class Old {
        int go() { return ApiKt.load(); }
      }
  head:
    Api.kt: |
      suspend fun load() = 1
  broken:
    Use.kt:2: needs-coroutine
    Use.kt:3: needs-coroutine
    Old.java:2: argument-mismatch

- name: kotlin/result-becomes-deferred
  why: It must be awaited before its members are read.
  base:
    Api.kt: |
      class User(val nickname: String)
      fun load(): User = TODO()
    Use.kt: |
      fun name() = load().nickname
  head:
    Api.kt: |
      import kotlinx.coroutines.Deferred
      class User(val nickname: String)
      fun load(): Deferred<User> = TODO()
  broken:
    Use.kt:1: missing-await
