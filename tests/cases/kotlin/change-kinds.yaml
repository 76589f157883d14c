- name: kotlin/layout-and-spelling-are-cosmetic
  why: Modifiers' order, braces around one statement and around a name in a template, and imports' order.
  base:
    Cart.kt: |
      import a.B
      import a.C
      open class Cart(val id: Int, var name: String) {
          @Named("x") protected open fun show(b: B, c: C): String {
              if (id > 0) return "$name due"
              return load<B>(id)
          }
      }
  head:
    Cart.kt: |
      import a.C
      import a.B

      /** A cart. */
      open class Cart(
          val id: Int,
          var name: String,
      ) {
          @Named("x")
          open protected fun show(b: B, c: C): String {
              if ((id > 0)) {
                  return "${name} due"
              }
              return load<B>(id); // Slow.
          }
      }
  changes: {}
  broken: {}

- name: kotlin/edits-that-a-repair-could-hide
  why: The grammar is given a respelled text, and the fingerprint is made of the real one.
  base:
    Api.kt: |
      class A
      class B
      val a = 1
      fun open(n: Int) = n
      fun _pen(n: Int) = n
      fun typed() = load<A>(1)
      fun dollars() = $$"$a b"
      fun grouped(n: Int) = -n.inc()
      fun guarded(a: Any) = when (a) {
          is A if ready -> 1
          else -> 0
      }
      @Entity data class Row(val id: Int = 1)
      context(all: List<A>)
      fun within() = 1
      fun spaced() = "a b"
      fun opened() = open(1)
  head:
    Api.kt: |
      class A
      class B
      val a = 1
      fun open(n: Int) = n
      fun _pen(n: Int) = n
      fun typed() = load<B>(1)
      fun dollars() = $$"$$a b"
      fun grouped(n: Int) = (-n).inc()
      fun guarded(a: Any) = when (a) {
          is A, ready -> 1
          else -> 0
      }
      @Entity open class Row(val id: Int = 1)
      context(all: List<B>)
      fun within() = 1
      fun spaced() = "a  b"
      fun opened() = _pen(1)
  changes:
    Api.kt::typed: body
    Api.kt::dollars: body
    Api.kt::grouped: body
    Api.kt::guarded: body
    Api.kt::Row: signature
    Api.kt::within: signature
    Api.kt::spaced: body
    Api.kt::opened: body
  broken: {}

- name: kotlin/properties-and-constructors
  why: An accessor is a body, a setter's visibility a signature, and an `init` block the class's own code.
  base:
    Cart.kt: |
      class Cart(val id: Int, val name: String) {
          val total: Int
              get() = 1
          var size = 0
          init { println(1) }
      }
  head:
    Cart.kt: |
      class Cart(val name: String, val id: Int) {
          val total: Int
              get() = 2
          var size = 0
              private set
          init { println(2) }
      }
  changes:
    Cart.kt::Cart.Cart: signature
    Cart.kt::Cart.total: body
    Cart.kt::Cart.size: signature
    Cart.kt::Cart: body
  broken: {}

- name: kotlin/order-matters-for-entries-and-initialisers
  why: Functions may swap places. Entries have ordinals, and initialisers run from the top.
  base:
    Size.kt: |
      enum class Size { SMALL, LARGE }
    Till.kt: |
      class Till {
          val first = next()
          val second = next()
      }
    Free.kt: |
      fun one() = 1
      fun next() = 2
  head:
    Size.kt: |
      enum class Size { LARGE, SMALL }
    Till.kt: |
      class Till {
          val second = next()
          val first = next()
      }
    Free.kt: |
      fun next() = 2
      fun one() = 1
  changes:
    Size.kt::Size: signature
    Till.kt::Till.first: body
  broken: {}
