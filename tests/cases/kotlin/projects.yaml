- name: kotlin/actual-reaches-common-callers
  why: Common code may run any platform's `actual`, and a platform only its own.
  files:
    core/src/commonMain/kotlin/Clock.kt: |
      expect fun now(zone: Int = 0): Long
      fun stamp() = now()
    core/src/jvmMain/kotlin/Clock.jvm.kt: |
      actual fun now(zone: Int): Long = 1
      fun onJvm() = now()
    core/src/jsMain/kotlin/Clock.js.kt: |
      actual fun now(zone: Int): Long = 2
      fun onJs() = now()
  target: core/src/jvmMain/kotlin/Clock.jvm.kt::now
  direct: ['core/src/commonMain/kotlin/Clock.kt::stamp', 'core/src/jvmMain/kotlin/Clock.jvm.kt::onJvm']
  never: ['core/src/jsMain/kotlin/Clock.js.kt::onJs']

- name: kotlin/internal-by-module
  why: The module's own tests, a friend module and Java still see it.
  base:
    data/src/main/kotlin/data/Db.kt: |
      package data
      fun load() = 1
    data/src/test/kotlin/data/DbTest.kt: |
      package data
      fun testLoad() = load()
    kit/build.gradle.kts: |
      dependencies { friendsImplementation(project(":data")) }
    kit/src/main/kotlin/kit/Kit.kt: |
      package kit
      fun peek() = data.load()
    app/src/main/java/app/Old.java: |
      package app;
      class Old { int go() { return data.DbKt.load(); } }
    app/src/main/kotlin/app/App.kt: |
      package app
      import data.load
      fun go() = load()
  head:
    data/src/main/kotlin/data/Db.kt: |
      package data
      internal fun load() = 1
  broken:
    app/src/main/kotlin/app/App.kt:2: not-visible

- name: kotlin/expect-renamed-without-its-actual
  why: The platform's function now answers nothing.
  base:
    core/src/commonMain/kotlin/Clock.kt: |
      expect fun currentMillis(): Long
    core/src/jvmMain/kotlin/Clock.jvm.kt: |
      actual fun currentMillis(): Long = 1
  head:
    core/src/commonMain/kotlin/Clock.kt: |
      expect fun epochMillis(): Long
  broken:
    core/src/jvmMain/kotlin/Clock.jvm.kt:1: missing-name

- name: kotlin/property-beside-an-actual-of-its-name
  why: The function does not hide the property.
  base:
    core/src/commonMain/kotlin/Clock.kt: |
      expect fun ticks(): Long
    core/src/jsMain/kotlin/Clock.js.kt: |
      actual fun ticks(): Long = ticks()
  head:
    core/src/jsMain/kotlin/Clock.js.kt: |
      actual fun ticks(): Long = ticks
    core/src/jsMain/kotlin/Ticks.kt: |
      val ticks = 1L
  broken: {}
