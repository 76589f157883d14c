- name: rust/impl-for-outside-type-incomplete
  why: An impl for an outside type needs the new method too.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub trait T { fn a(&self); }
    src/b.rs: |
      impl crate::a::T for String { fn a(&self) {} }
  head:
    src/a.rs: |
      pub trait T { fn a(&self); fn b(&self); }
  changes: {'src/a.rs::T.b': added}
  broken:
    src/b.rs:1: missing-method

- name: rust/trait-method-reshaped-and-removed
  why: An impl must follow its trait in the number of parameters, and may not keep a member that is gone.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub trait T { fn a(&self); fn b(&self); }
    src/b.rs: |
      struct S;
      impl crate::a::T for S {
          fn a(&self) {}
          fn b(&self) {}
      }
  head:
    src/a.rs: |
      pub trait T { fn a(&self, n: u8); }
  changes: {'src/a.rs::T.a': signature, 'src/a.rs::T.b': removed}
  broken:
    src/b.rs:2: missing-method
    src/b.rs:4: missing-member

- name: rust/trait-method-added
  why: The impl that was not updated is reported, and an inherent method of the same name does not save it.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod sink;
      pub mod sinks;
    src/sink.rs: |
      pub trait Sink {
          fn write(&self);
      }
    src/sinks.rs: |
      use crate::sink::Sink;

      pub struct Terminal;
      pub struct Disk;

      impl Terminal {
          pub fn close(&self) {}
      }

      impl Sink for Terminal {
          fn write(&self) {}
      }

      impl Sink for Disk {
          fn write(&self) { println!("disk") }
      }
  head:
    src/sink.rs: |
      pub trait Sink {
          fn write(&self);
          fn close(&self);
      }
    src/sinks.rs: |
      use crate::sink::Sink;

      pub struct Terminal;
      pub struct Disk;

      impl Terminal {
          pub fn close(&self) {}
      }

      impl Sink for Terminal {
          fn write(&self) {}
      }

      impl Sink for Disk {
          fn write(&self) { println!("disk") }
          fn close(&self) { println!("closed") }
      }
  changes: {src/sink.rs::Sink.close: added, src/sinks.rs::Disk.close: added}
  broken:
    src/sinks.rs:10: missing-method

- name: rust/trait-default-method
  why: A new trait method with a body needs no impl, and it also stands in for a deleted inherent method.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod sink;
      pub mod terminal;

      use sink::Sink;
      use terminal::Terminal;

      pub fn finish(out: &Terminal) -> bool {
          out.write();
          out.close()
      }
    src/sink.rs: |
      pub trait Sink {
          fn write(&self);
      }
    src/terminal.rs: |
      use crate::sink::Sink;

      pub struct Terminal;

      impl Terminal {
          pub fn close(&self) -> bool { false }
      }

      impl Sink for Terminal {
          fn write(&self) {}
      }
  head:
    src/sink.rs: |
      pub trait Sink {
          fn write(&self);

          fn close(&self) -> bool {
              self.write();
              true
          }
      }
    src/terminal.rs: |
      use crate::sink::Sink;

      pub struct Terminal;

      impl Sink for Terminal {
          fn write(&self) {}
      }
  changes: {src/sink.rs::Sink.close: added, src/terminal.rs::Terminal.close: removed}
  reaches: {src/lib.rs::finish: 1}
  broken: {}

- name: rust/blanket-impl
  why: A blanket impl supplies its methods to the types that meet its bound.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub trait Source {}
      pub trait SourceExt { fn drain(&self) {} }
      impl<T: Source> SourceExt for T {}
      pub struct File;
      impl Source for File {}
      fn concrete(f: File) { f.drain() }
      fn generic<S>(s: S) where S: Source { s.drain() }
      fn unrelated(mut v: Vec<u8>) { v.drain(..); }
  target: src/lib.rs::SourceExt.drain
  direct: ['src/lib.rs::concrete', 'src/lib.rs::generic']
  never: ['src/lib.rs::unrelated']

- name: rust/dispatch-to-outside-type
  why: A call through a trait reaches its impl for an outside type, by method or by path.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub trait Show { fn show(&self); }
      impl Show for String { fn show(&self) {} }
      fn method(s: &impl Show) { s.show() }
      fn path(s: &dyn Show) { Show::show(s) }
      fn direct(s: String) { s.show() }
  target: src/lib.rs::String.show
  direct: ['src/lib.rs::method', 'src/lib.rs::path', 'src/lib.rs::direct']
  never: []

- name: rust/trait-dispatch
  why: Calls through a trait object or a trait bound depend on the type that implements that trait.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod stdout;

      pub trait Sink {
          fn emit(&self, text: &str);
      }

      pub trait Signal {
          fn emit(&self, text: &str);
      }

      pub fn borrowed(out: &dyn Sink) {
          out.emit("a");
      }

      pub fn boxed(out: Box<dyn Sink>) {
          out.emit("b");
      }

      pub fn generic<S: Sink>(out: &S) {
          out.emit("c");
      }

      pub fn raise(out: &dyn Signal) {
          out.emit("d");
      }
    src/stdout.rs: |
      pub struct Stdout;

      impl crate::Sink for Stdout {
          fn emit(&self, text: &str) {
              println!("{text}");
          }
      }
  target: src/stdout.rs::Stdout.emit
  direct: [src/lib.rs::borrowed, src/lib.rs::boxed, src/lib.rs::generic]
  never: [src/lib.rs::raise]
