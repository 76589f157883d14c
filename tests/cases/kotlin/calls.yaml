- name: kotlin/function-beside-a-constructor
  why: The arguments choose between a class and a function of its name.
  files:
    Size.kt: |
      class Side
      class Size(val width: Side)
      fun Size(pixels: Int) = Size(Side())
    Use.kt: |
      fun byNumber() = Size(3)
      fun bySide() = Size(Side())
  target: Size.kt::Size(Int)
  direct: ['Use.kt::byNumber']
  never: ['Use.kt::bySide']

- name: kotlin/extension-where-the-member-does-not-fit
  why: A member comes first only if it takes the arguments.
  files:
    Cart.kt: |
      class Cart { fun add(count: Int) {} }
    Extras.kt: |
      fun Cart.add(name: String) {}
    Use.kt: |
      fun text(c: Cart) = c.add("a")
      fun number(c: Cart) = c.add(1)
      fun Cart.bare() = add("a")
  target: Extras.kt::Cart.add
  direct: ['Use.kt::text', 'Use.kt::Cart.bare']
  never: ['Use.kt::number']

- name: kotlin/named-default-and-trailing-arguments
  why: A new default before the lambda harms nobody, and a renamed parameter only those who name it.
  base:
    Mail.kt: |
      fun send(to: String, retries: Int = 1, done: () -> Unit) {}
      data class Letter(val to: String, val body: String = "")
    Use.kt: |
      fun use(letter: Letter) {
          send("a") { }
          send(to = "a", 2) { }
          send("a", retries = 2) { }
          Letter("a")
          Letter("a", body = "b")
          letter.copy(to = "b")
          letter.copy(body = "b")
      }
  head:
    Mail.kt: |
      fun send(to: String, tries: Int = 1, wait: Int = 0, done: () -> Unit) {}
      data class Letter(val to: String, val text: String = "")
  broken:
    Use.kt:4: argument-mismatch
    Use.kt:6: argument-mismatch
    Use.kt:8: argument-mismatch

- name: kotlin/override-inherits-a-default
  why: The class does not repeat the default of its interface.
  base:
    Store.kt: |
      interface Store { fun get(key: String): Int }
      class Disk : Store { override fun get(key: String) = 1 }
    Use.kt: |
      fun use(disk: Disk) = disk.get("a")
  head:
    Store.kt: |
      interface Store { fun get(key: String, fresh: Boolean = false): Int }
      class Disk : Store { override fun get(key: String, fresh: Boolean) = 1 }
  broken: {}

- name: kotlin/constructor-gains-a-parameter
  why: Subclasses, objects and enum entries call constructors too.
  base:
    Base.kt: |
      open class Base(val id: Int)
      enum class Size(val rank: Int) {
          SMALL(1),
      }
    Use.kt: |
      class Sub : Base(1)
      class Other : Base {
          constructor() : super(1)
      }
      fun one() = object : Base(1) {}
  head:
    Base.kt: |
      open class Base(val id: Int, val name: String)
      enum class Size(val rank: Int, val mark: Char) {
          SMALL(1),
      }
  broken:
    Base.kt:3: argument-mismatch
    Use.kt:1: argument-mismatch
    Use.kt:3: argument-mismatch
    Use.kt:5: argument-mismatch

- name: kotlin/operator-renamed
  why: No name stands where it is used.
  base:
    Money.kt: |
      class Money { operator fun plus(other: Money) = this }
    Use.kt: |
      fun use(a: Money) = a + a
  head:
    Money.kt: |
      class Money { fun add(other: Money) = this }
  broken:
    Use.kt:1: missing-member

- name: kotlin/data-class-loses-a-property
  why: Destructuring takes it by its position.
  base:
    Point.kt: |
      data class Point(val x: Int, val y: Int)
    Use.kt: |
      fun use(p: Point): Int {
          val (left, top) = p
          return left + top
      }
  head:
    Point.kt: |
      data class Point(val x: Int)
  broken:
    Use.kt:2: missing-member
