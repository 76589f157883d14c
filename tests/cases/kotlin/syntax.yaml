- name: kotlin/code-that-the-grammar-misreads
  why: Each call is found, and nothing is a gap.
  base:
    Api.kt: |
      fun <T> load(id: Int) = true
    Use.kt: |
      @Target(AnnotationTarget.CLASS)
      annotation class Mark

      @Mark
      annotation class Other

      @Suppress("unused")
      fun annotated() = load<Mark>(1)
      class Options
      private constructor(val id: Int) { fun one() = !load<Mark>(id).not() }
      fun words(open: Int, in1: Int) {
          val data = open + in1
          get("/boats") { load<Mark>(data) }
      }
      fun dollars() = $$"$load $${load<Mark>(1)}"
  head:
    Api.kt: |
      fun <T> fetch(id: Int) = true
  gaps: []
  broken:
    Use.kt:8: missing-name
    Use.kt:10: missing-name
    Use.kt:15: missing-name
  suspect:
    Use.kt:13: missing-name

- name: kotlin/syntax-error-is-a-gap
  why: What the broken file may still declare is not called missing.
  base:
    Cart.kt: |
      class Cart { fun total() = 1 }
    Use.kt: |
      fun use(c: Cart) = c.total()
  head:
    Cart.kt: "class Cart {\n    fun total() = 1\n    fun other( = \n}\n"
  gaps: [Cart.kt]
  broken: {}
