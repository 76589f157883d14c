- name: kotlin/tests-of-a-multiplatform-module
  why: A test in either language is chosen by what it calls.
  base:
    core/src/commonMain/kotlin/Cart.kt: |
      fun total() = 1
      fun other() = 1
    core/src/commonTest/kotlin/CartTest.kt: |
      import kotlin.test.Test
      class CartTest {
          @Test fun `adds up (twice)`() { total() }
      }
    core/src/commonTest/kotlin/OtherTest.kt: |
      import kotlin.test.Test
      class OtherTest {
          @Test fun works() { other() }
      }
  head:
    core/src/commonMain/kotlin/Cart.kt: |
      fun total() = 2
      fun other() = 1
  tests: [core/src/commonTest/kotlin/CartTest.kt]
  not_tests: [core/src/commonTest/kotlin/OtherTest.kt]
  broken: {}
