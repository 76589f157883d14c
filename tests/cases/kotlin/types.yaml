- name: kotlin/result-becomes-nullable
  why: Each way of handling null is followed.
  base:
    Find.kt: |
      class User(val name: String)
      fun find(): User = User("a")
      fun User?.label() = "a"
    Use.kt: |
      fun bare() = find().name
      fun safe() = find()?.name
      fun sure() = find()!!.name
      fun extension() = find().label()
      fun elvis(): String {
          val user = find() ?: return ""
          return user.name
      }
      fun tested(): String {
          val user = find()
          if (user == null) return ""
          return user.name
      }
      fun required(): String {
          val user = find()
          requireNotNull(user)
          return user.name
      }
  head:
    Find.kt: |
      class User(val name: String)
      fun find(): User? = User("a")
      fun User?.label() = "a"
  broken: {}
  suspect:
    Use.kt:1: possibly-null

- name: kotlin/parameter-changes-its-type
  why: The compiler rejects a string for a number, and null for what is no longer optional.
  base:
    Api.kt: |
      class Cart
      fun wait(time: String) {}
      fun show(cart: Cart?) {}
      fun scale(by: Int) {}
    Use.kt: |
      fun waits() = wait("5s")
      fun shows() = show(null)
      fun scales() = scale(2)
  head:
    Api.kt: |
      class Cart
      fun wait(time: Int) {}
      fun show(cart: Cart) {}
      fun scale(by: Long) {}
  broken:
    Use.kt:1: type-mismatch
    Use.kt:2: possibly-null

- name: kotlin/inferred-result-changes
  why: The body alone changes, and with it the type that callers get.
  base:
    Api.kt: |
      class Cart { fun total() = 1 }
      class Bill
      fun make() = Cart()
    Use.kt: |
      fun use() = make().total()
  head:
    Api.kt: |
      class Cart { fun total() = 1 }
      class Bill
      fun make() = Bill()
  broken:
    Use.kt:1: missing-member

- name: kotlin/extension-that-takes-no-null
  why: Only an extension of a nullable type may be called on null.
  base:
    src/main/kotlin/a/M.kt: |
      package a
      data class Done(val text: String, val tags: List<String>)
      fun String?.shown(): String = this ?: ""
    src/main/kotlin/a/S.kt: |
      package a
      fun size(d: Done): Int = d.text.length
      fun names(d: Done) = d.tags.map { it }
      fun fine(d: Done) = listOf(d.text.shown(), d.text.isNullOrBlank(), d.tags.isNullOrEmpty(), d.tags.orEmpty(), d.text.toBoolean(), d.text.let { it }, d.text.equals("a", true), d.text.toString(), d.text + "a", d.text.hashCode(), d.text.contentEquals("a"))
  head:
    src/main/kotlin/a/M.kt: |
      package a
      data class Done(val text: String?, val tags: List<String>?)
      fun String?.shown(): String = this ?: ""
  broken: {}
  suspect:
    src/main/kotlin/a/S.kt:2: possibly-null
    src/main/kotlin/a/S.kt:3: possibly-null
