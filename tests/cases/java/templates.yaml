- name: java/getters-gone-under-a-template
  why: A page reads the model's values through getters, in loops, selections and fragments, and calls beans.
  base:
    src/main/java/a/Club.java: |
      package a;
      import java.util.List;
      public class Club { public String getTown() { return ""; } public List<Boat> getBoats() { return null; } }
    src/main/java/a/Boat.java: |
      package a;
      @lombok.Getter public class Boat { private String berth; private boolean afloat; private int crew; }
    src/main/java/a/Fees.java: |
      package a;
      @org.springframework.stereotype.Component public class Fees { public int due(Boat boat) { return 1; } }
    src/main/java/a/Pages.java: |
      package a;
      import org.springframework.stereotype.Controller;
      import org.springframework.ui.Model;
      @Controller class Pages {
        static final String SHEET = "clubs/sheet";
        String show(Model model, Club found) { model.addAttribute("club", found); return SHEET; }
      }
    src/main/resources/templates/clubs/sheet.html: |
      <html xmlns:th="http://www.thymeleaf.org" th:object="${club}">
        <h1 th:text="*{town + ' town'}"></h1>
        <p th:text="${boat.crew}" th:each="boat : ${club.boats}">
          <b th:if="${boat?.afloat}">[[${#strings.trim(boat.berth)}]]</b>
          <i th:text="${@fees.due(boat)}"></i>
          <i th:replace="~{parts/row :: row}"></i>
        </p>
        <p th:text="'${club.town}'">club.town</p>
      </html>
    src/main/resources/templates/parts/row.html: |
      <i th:fragment="row" th:with="at=${boat}" th:text="${at.berth}"></i>
  head:
    src/main/java/a/Club.java: |
      package a;
      import java.util.List;
      public class Club { public String getCity() { return ""; } public List<Boat> getBoats() { return null; } }
    src/main/java/a/Boat.java: |
      package a;
      @lombok.Getter public class Boat {
        private String mooring; private boolean afloat; private int hands;
        public int getCrew() { return hands; }
      }
    src/main/java/a/Fees.java: |
      package a;
      @org.springframework.stereotype.Component public class Fees { public int owed(Boat boat) { return 1; } }
  broken: {}
  suspect:
    src/main/resources/templates/clubs/sheet.html:2: missing-member
    src/main/resources/templates/clubs/sheet.html:4: missing-member
    src/main/resources/templates/clubs/sheet.html:5: missing-member
    src/main/resources/templates/parts/row.html:1: missing-member

- name: java/templates-deleted-and-edited
  why: A controller depends on the view that it returns, and a page on its fragments. A redirect names none.
  base:
    a/Pages.java: |
      package a;
      @org.springframework.stereotype.Controller class Pages {
        String list() { return "list"; }
        Object sheet() { return new org.springframework.web.servlet.ModelAndView("sheet"); }
        String away() { return "redirect:/sheet"; }
      }
    templates/list.html: '<p th:text="${title}"></p>'
    templates/row.html: '<p th:fragment="row"></p>'
    templates/sheet.html: '<p th:insert="row :: row"></p>'
  head:
    templates/list.html: null
    templates/row.html: null
    templates/sheet.html: '<div th:insert="row :: row"></div>'
  reaches: {a/Pages.java::Pages.sheet: 1}
  never: [a/Pages.java::Pages.away]
  broken: {}
  suspect:
    a/Pages.java:3: stale-string
    templates/sheet.html:1: missing-template

- name: java/fragment-and-form-field-renamed
  why: A form names a fragment, and hands it the name of a property. A tag's name selects no fragment.
  base:
    a/Boat.java: "package a; public record Boat(String berth, int crew) {}"
    a/Pages.java: |
      package a;
      import org.springframework.stereotype.Controller;
      import org.springframework.web.bind.annotation.ModelAttribute;
      @Controller class Pages { String edit(@ModelAttribute("form") Boat boat) { return "edit"; } }
    templates/fields.html: |
      <input th:fragment="text(name)" th:field="*{__${name}__}">
      <input th:fragment="number(name)" th:field="*{__${name}__}"><footer></footer>
    templates/edit.html: |
      <form th:object="${form}">
        <input th:replace="~{fields :: text('berth')}">
        <input th:replace="~{fields :: number('crew')}">
        <p th:replace="~{fields :: footer}"></p>
      </form>
  head:
    a/Boat.java: "package a; public record Boat(String mooring, int crew) {}"
    templates/fields.html: |
      <input th:fragment="text(name)" th:field="*{__${name}__}">
      <input th:fragment="amount(name)" th:field="*{__${name}__}"><footer></footer>
  broken: {}
  suspect:
    templates/edit.html:2: missing-member
    templates/edit.html:3: missing-member

- name: java/fragment-selected-by-its-element
  why: A selector also matches an element's name.
  base:
    src/main/java/a/Home.java: |
      package a;
      import org.springframework.stereotype.Controller;
      import org.springframework.web.bind.annotation.*;
      @Controller class Home { @GetMapping("/") String home() { return "home"; } }
    src/main/resources/templates/home.html: |
      <html xmlns:th="http://www.thymeleaf.org">
      <div th:replace="~{parts/common :: footer}"></div>
      </html>
    src/main/resources/templates/parts/common.html: |
      <html xmlns:th="http://www.thymeleaf.org">
      <div th:fragment="footer">a</div>
      </html>
  head:
    src/main/resources/templates/parts/common.html: |
      <html xmlns:th="http://www.thymeleaf.org">
      <footer>a</footer>
      </html>
  broken: {}
