- name: kotlin/kotlin-override-of-a-java-method
  why: A call through the Java interface may run it.
  files:
    Store.java: |
      interface Store { void put(int key, String[] words); }
    Disk.kt: |
      class Disk : Store { override fun put(key: Int, words: Array<String>) {} }
    Till.java: |
      class Till { void save(Store s) { s.put(1, null); } }
  target: Disk.kt::Disk.put
  direct: ['Till.java::Till.save']
  never: []

- name: kotlin/interface-gains-members
  why: A delegating class has them, and Java supplies a property by its getter.
  base:
    Store.kt: |
      interface Store {
          fun get(): Int
      }
    Disk.kt: |
      class Disk : Store { override fun get() = 1 }
      class Cached(inner: Store) : Store by inner
      abstract class Half : Store
    Tape.java: |
      class Tape implements Store { public int get() { return 1; } }
  head:
    Store.kt: |
      interface Store {
          fun get(): Int
          val size: Int
      }
    Tape.java: |
      class Tape implements Store { public int get() { return 1; } public int getSize() { return 0; } }
  broken:
    Disk.kt:1: missing-method

- name: kotlin/object-expression-overrides
  why: A new one that overrides each overload is sound, though its methods are no symbols.
  base:
    Sink.kt: |
      abstract class Sink {
          abstract fun put(text: String?)
          fun put(source: okio.Source) {}
          abstract val size: Int
      }
  head:
    Use.kt: |
      fun sink() = object : Sink() {
          override fun put(text: String?) {}
          override val size get() = 1
      }
  broken: {}
