- name: kotlin/member-renamed-inside-a-library-lambda
  why: The lambda may have a receiver that supplies the name.
  base:
    Desk.kt: |
      open class Desk { fun stampParcel() = 1 }
    Night.kt: |
      import org.example.launch
      class Night : Desk() {
          fun work() = launch { stampParcel() }
      }
  head:
    Desk.kt: |
      open class Desk { fun markParcel() = 1 }
  broken: {}
  suspect:
    Night.kt:3: missing-name
