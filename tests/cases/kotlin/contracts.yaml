- name: kotlin/overrides-no-longer-fit
  why: Each base changes in a way that Kotlin rejects for its override.
  base:
    Base.kt: |
      open class Base {
          open fun gone() {}
          open fun closed() {}
          open fun load(key: String) {}
          open fun find(key: String) {}
          open fun typed(key: Int) {}
          open fun same(key: Int?, vararg rest: String) {}
      }
    Sub.kt: |
      class Sub : Base() {
          override fun gone() {}
          override fun closed() {}
          override fun load(key: String) {}
          override fun find(key: String) {}
          override fun typed(key: Int) {}
          override fun same(key: Int?, vararg rest: String) {}
          fun added() {}
      }
  head:
    Base.kt: |
      open class Base {
          open fun added() {}
          fun closed() {}
          open suspend fun load(key: String) {}
          open fun find(key: String?) {}
          open fun typed(key: Long) {}
          open fun same(key: Int?, vararg rest: String) {}
      }
  broken:
    Sub.kt:2: override-mismatch
    Sub.kt:3: override-mismatch
    Sub.kt:4: override-mismatch
    Sub.kt:5: override-mismatch
    Sub.kt:6: override-mismatch
    Sub.kt:8: override-mismatch

- name: kotlin/when-misses-a-new-variant
  why: A statement must be exhaustive too, and a subtype may stand in another file.
  base:
    pay/Method.kt: |
      package pay
      sealed interface Method
      data object Cash : Method
      class Card(val limit: Int) : Method
      enum class Size { SMALL, LARGE }
    pay/Use.kt: |
      package pay
      fun fee(m: Method) = when (m) {
          Cash -> 0
          is Card -> m.limit
      }
      fun pack(s: Size) {
          when (s) {
              Size.SMALL, Size.LARGE -> println(s)
          }
      }
      fun other(m: Method) = when (m) {
          Cash -> 0
          else -> 1
      }
      fun anything(a: Any) {
          when (a) {
              Size.SMALL -> println(a)
          }
      }
  head:
    pay/Method.kt: |
      package pay
      sealed interface Method
      data object Cash : Method
      class Card(val limit: Int) : Method
      enum class Size { SMALL, LARGE, HUGE }
    pay/Cheque.kt: |
      package pay
      class Cheque : Method
  broken:
    pay/Use.kt:2: unmatched-variant
    pay/Use.kt:7: unmatched-variant

- name: kotlin/function-declared-twice
  why: Another receiver or type argument makes an overload, and a private function stays in its file.
  base:
    shop/A.kt: |
      package shop
      fun rate(id: Int) = 1
      fun List<Int>.sum() = 1
      private fun own() = 1
  head:
    shop/B.kt: |
      package shop
      fun rate(id: Int) = 2
      fun List<Long>.sum() = 1
      private fun own() = 1
  broken:
    shop/B.kt:2: declared-twice
