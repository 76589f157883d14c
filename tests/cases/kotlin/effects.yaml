- name: kotlin/entry-added-beside-a-walk
  why: Code that lists the entries sees the new one.
  base:
    Size.kt: |
      enum class Size { SMALL }
    Use.kt: |
      fun all() = Size.entries.size
  head:
    Size.kt: |
      enum class Size { SMALL, LARGE }
  reaches:
    Use.kt::all: 1
  broken: {}
