- name: kotlin/ktor-routes
  why: Nested routes and an extension of `Route` add up to whole paths.
  base:
    src/main/kotlin/Boats.kt: |
      import io.ktor.server.routing.*
      fun berth() = 1
      fun Route.boats() {
          route("/boats") {
              get { berth() }
              authenticate { delete("{id}") { berth() } }
          }
      }
    src/main/kotlin/App.kt: |
      import io.ktor.server.application.*
      import io.ktor.server.routing.*
      fun Application.module() {
          routing {
              route("/api") { boats() }
          }
      }
  head:
    src/main/kotlin/Boats.kt: |
      import io.ktor.server.routing.*
      fun berth() = 2
      fun Route.boats() {
          route("/boats") {
              get { berth() }
              authenticate { delete("{id}") { berth() } }
          }
      }
  processes: [GET /api/boats, 'DELETE /api/boats/{id}', Application.module]
  broken: {}

- name: kotlin/ktor-route-renamed-under-its-client
  why: The test still asks for the old path.
  base:
    src/main/kotlin/App.kt: |
      import io.ktor.server.application.Application
      import io.ktor.server.routing.get
      import io.ktor.server.routing.routing
      fun Application.module() {
          routing {
              get("/boats/{id}") { println(1) }
              get("/health") { println(2) }
          }
      }
    src/test/kotlin/AppTest.kt: |
      import io.ktor.client.request.*
      import io.ktor.server.testing.*
      class AppTest {
          fun testBoat(id: Int) = testApplication {
              client.get("/boats/7")
              client.get("/health")
          }
      }
  head:
    src/main/kotlin/App.kt: |
      import io.ktor.server.application.Application
      import io.ktor.server.routing.get
      import io.ktor.server.routing.routing
      fun Application.module() {
          routing {
              get("/ships/{id}") { println(1) }
              get("/health") { println(2) }
          }
      }
  broken: {}
  suspect:
    src/test/kotlin/AppTest.kt:5: missing-route

- name: kotlin/spring-and-main
  why: A controller's prefix is joined to its method's path.
  base:
    src/main/kotlin/Boats.kt: |
      import org.springframework.web.bind.annotation.*
      fun berth() = 1
      @RestController
      @RequestMapping("/api")
      class Boats {
          @GetMapping(path = ["/boats"])
          fun list() = berth()
          @PostMapping("/boats")
          fun add() = 0
      }
      fun main() { berth() }
  head:
    src/main/kotlin/Boats.kt: |
      import org.springframework.web.bind.annotation.*
      fun berth() = 2
      @RestController
      @RequestMapping("/api")
      class Boats {
          @GetMapping(path = ["/boats"])
          fun list() = berth()
          @PostMapping("/boats")
          fun add() = 0
      }
      fun main() { berth() }
  processes: [GET /api/boats, src/main/kotlin/Boats.kt]
  broken: {}
