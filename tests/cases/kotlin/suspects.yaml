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

- name: kotlin/extension-of-an-outside-type-renamed
  why: The library's type may have a member of that name.
  base:
    Io.kt: |
      import okio.Buffer
      fun Buffer.readVarint() = 1
    Use.kt: |
      import okio.Buffer
      fun use(b: Buffer) = b.readVarint()
  head:
    Io.kt: |
      import okio.Buffer
      fun Buffer.readPacked() = 1
  broken: {}
  suspect:
    Use.kt:2: missing-member

- name: kotlin/extension-split-by-receiver
  why: The value comes from a library, and may be of either new type.
  base:
    Io.kt: |
      import org.example.Channel
      val Channel.wireLabel get() = name()
    Use.kt: |
      import org.example.channels
      fun use() = channels().wireLabel
  head:
    Io.kt: |
      import org.example.Pipe
      import org.example.Socket
      val Pipe.wireLabel get() = 1
      val Socket.wireLabel get() = 2
  broken: {}
