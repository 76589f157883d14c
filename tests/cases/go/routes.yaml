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
