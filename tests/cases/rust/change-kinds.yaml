- name: rust/type-renamed
  why: Mentions of the type's own name follow the rename.
  base:
    Cargo.toml: |
      [package]
      name="m"
    src/lib.rs: |
      pub struct T { x: i32 }
      impl T { pub fn new() -> T { T { x: 1 } } pub fn get(&self) -> i32 { self.x } }
  head:
    src/lib.rs: |
      pub struct U { x: i32 }
      impl U { pub fn new() -> U { U { x: 1 } } pub fn get(&self) -> i32 { self.x } }
  changes: {'src/lib.rs::T': moved, 'src/lib.rs::T.new': moved, 'src/lib.rs::T.x': moved, 'src/lib.rs::T.get': moved}
  broken: {}

- name: rust/module-only-in-tests
  why: It is no longer in the product.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/a.rs: |
      pub fn f() {}
    src/lib.rs: |
      mod a;
  head:
    src/lib.rs: |
      #[cfg(test)]
      mod a;
  changes:
    src/lib.rs: body
  broken: {}

- name: rust/module-moved-above-a-macro
  why: It no longer sees the macro.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/a.rs: |
      pub fn f() {}
    src/lib.rs: |
      macro_rules! m { () => {} }
      mod a;
  head:
    src/lib.rs: |
      mod a;
      macro_rules! m { () => {} }
  changes:
    src/lib.rs: body
  broken: {}

- name: rust/module-condition-changed
  why: The module is no longer built on Unix.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      #[cfg(unix)]
      pub mod sys;
    src/sys.rs: |
      pub fn page() -> usize { 4096 }
  head:
    src/lib.rs: |
      #[cfg(windows)]
      pub mod sys;
  changes: any
  broken: {}

- name: rust/macro-repetition-separator
  why: '`all!` now means any.'
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      macro_rules! all {
          ($($x:expr),*) => { $($x)&&* };
      }

      pub fn both(a: bool, b: bool) -> bool { all!(a, b) }
  head:
    src/lib.rs: |
      macro_rules! all {
          ($($x:expr),*) => { $($x)||* };
      }

      pub fn both(a: bool, b: bool) -> bool { all!(a, b) }
  changes:
    src/lib.rs::all: body
  broken: {}

- name: rust/field-call-or-method-call
  why: '`(job.run)()` calls the field, and `job.run()` the method.'
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub struct Job { pub run: fn() -> u8 }

      impl Job {
          pub fn run(&self) -> u8 { 1 }
      }

      pub fn start(job: Job) -> u8 {
          job.run()
      }
  head:
    src/lib.rs: |
      pub struct Job { pub run: fn() -> u8 }

      impl Job {
          pub fn run(&self) -> u8 { 1 }
      }

      pub fn start(job: Job) -> u8 {
          (job.run)()
      }
  changes:
    src/lib.rs::start: body
  broken: {}
