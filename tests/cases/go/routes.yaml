- name: go/json-tag-of-a-response-renamed
  why: The tag is the name on the wire, so renaming a field under its tag changes nothing.
  base:
    go.mod: "module example.org/dock\n"
    main.go: |
      package main
      import "github.com/gin-gonic/gin"
      type Boat struct {
      	Berth int `json:"berth"`
      	Name string `json:"name,omitempty"`
      }
      func show(c *gin.Context) { c.JSON(200, Boat{}) }
      func main() { gin.Default().GET("/boat", show) }
    web/use.js: |
      import axios from "axios";
      export const berth = async () => (await axios.get("/boat")).data.berth;
      export const name = async () => (await axios.get("/boat")).data.name;
  head:
    main.go: |
      package main
      import "github.com/gin-gonic/gin"
      type Boat struct {
      	Berth int `json:"slip"`
      	Title string `json:"name,omitempty"`
      }
      func show(c *gin.Context) { c.JSON(200, Boat{}) }
      func main() { gin.Default().GET("/boat", show) }
  broken: {}
  suspect:
    web/use.js:2: missing-response-field

- name: go/tag-changed-under-an-encoder
  why: The handler spells no URL, and its encoder shows the response.
  base:
    go.mod: |
      module example.org/a
    main.go: "package main\n\nimport (\n\t\"encoding/json\"\n\t\"net/http\"\n)\n\ntype Song struct {\n\tPlayCount int `json:\"\
      play_count\"`\n}\n\nfunc get(w http.ResponseWriter, r *http.Request) {\n\tsong := Song{}\n\tjson.NewEncoder(w).Encode(song)\n\
      }\n\nfunc main() { http.HandleFunc(\"/songs/{id}\", get) }\n"
    web/s.js: |
      export async function plays(id) {
        const res = await fetch(`/songs/${id}`);
        const song = await res.json();
        return song.play_count;
      }
  head:
    main.go: "package main\n\nimport (\n\t\"encoding/json\"\n\t\"net/http\"\n)\n\ntype Song struct {\n\tPlayCount int `json:\"\
      plays\"`\n}\n\nfunc get(w http.ResponseWriter, r *http.Request) {\n\tsong := Song{}\n\tjson.NewEncoder(w).Encode(song)\n\
      }\n\nfunc main() { http.HandleFunc(\"/songs/{id}\", get) }\n"
  broken: {}
  suspect:
    web/s.js:4: missing-response-field

- name: go/response-that-a-keyed-literal-fills
  why: The literal spells the fields of Go, and the response still has the names of their tags.
  base:
    go.mod: "module example.org/dock\n"
    main.go: |
      package main
      import "github.com/gin-gonic/gin"
      type Boat struct {
      	Berth int `json:"berth"`
      	Name string `json:"name"`
      }
      func load() *Boat { return nil }
      func show(c *gin.Context) { c.JSON(200, load()) }
      func main() { gin.Default().GET("/boat", show) }
    web/use.js: |
      import axios from "axios";
      export const berth = async () => (await axios.get("/boat")).data.berth;
      export const name = async () => (await axios.get("/boat")).data.name;
  head:
    main.go: |
      package main
      import "github.com/gin-gonic/gin"
      type Boat struct {
      	Berth int `json:"berth"`
      	Name string `json:"title"`
      }
      func show(c *gin.Context) {
      	boat := &Boat{Berth: 1, Name: "Ada"}
      	c.JSON(200, boat)
      }
      func main() { gin.Default().GET("/boat", show) }
  broken: {}
  suspect: {web/use.js:3: missing-response-field}
