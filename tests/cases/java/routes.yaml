- name: java/response-field-kept-by-a-getter
  why: A serialiser sends what a getter gives.
  base:
    src/main/java/a/Api.java: |
      package a;
      import java.util.List;
      import org.springframework.http.ResponseEntity;
      import org.springframework.web.bind.annotation.*;
      @RestController class Api {
        record Row(String fullName) {}
        @GetMapping("/api/rows") ResponseEntity<List<Row>> rows() { return null; }
      }
    web/r.ts: |
      import axios from "axios";
      export const first = async () => (await axios.get("/api/rows")).data[0].fullName;
  head:
    src/main/java/a/Api.java: |
      package a;
      import java.util.List;
      import org.springframework.http.ResponseEntity;
      import org.springframework.web.bind.annotation.*;
      @RestController class Api {
        record Row(String name) { public String getFullName() { return name; } }
        @GetMapping("/api/rows") ResponseEntity<List<Row>> rows() { return null; }
      }
  broken: {}
