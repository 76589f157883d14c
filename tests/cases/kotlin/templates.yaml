- name: kotlin/property-gone-under-a-template
  why: A page reads a property through its getter, however the model was filled.
  base:
    src/main/kotlin/Pages.kt: |
      import org.springframework.stereotype.Controller
      import org.springframework.ui.Model
      import org.springframework.ui.set
      class Club(val town: String, val id: Int)
      @Controller
      class Pages {
          fun show(model: Model, found: Club): String {
              model.addAttribute("club", found)
              return "sheet"
          }
          fun list(model: Model, found: Club): String {
              model["club"] = found
              return "list"
          }
      }
    src/main/resources/templates/sheet.html: |
      <h1 xmlns:th="http://www.thymeleaf.org" th:text="${club.town + club.id}"></h1>
    src/main/resources/templates/list.html: |
      <h1 xmlns:th="http://www.thymeleaf.org" th:text="${club.town}"></h1>
  head:
    src/main/kotlin/Pages.kt: |
      import org.springframework.stereotype.Controller
      import org.springframework.ui.Model
      import org.springframework.ui.set
      class Club(val city: String, val id: Int)
      @Controller
      class Pages {
          fun show(model: Model, found: Club): String {
              model.addAttribute("club", found)
              return "sheet"
          }
          fun list(model: Model, found: Club): String {
              model["club"] = found
              return "list"
          }
      }
  broken: {}
  suspect:
    src/main/resources/templates/sheet.html:1: missing-member
    src/main/resources/templates/list.html:1: missing-member
