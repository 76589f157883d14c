- name: rust/values-that-no-longer-fit
  why: An `Option` is not what it holds. A literal fits any number, and a `&String` fits `&str`.
  base:
    Cargo.toml: |
      [package]
      name = "dock"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod desk;
      pub mod fleet;
    src/fleet.rs: |
      pub struct Boat { pub seats: u32 }
      pub struct Page<T>(T);

      pub fn find() -> Boat { todo!() }
      pub fn wait(span: u32) {}
      pub fn name(text: &String) {}
      pub fn own(text: &str) {}
      pub fn moor(boat: Boat) {}
      pub fn sell(boat: &Boat) {}
    src/desk.rs: |
      use crate::fleet::{find, moor, name, own, sell, wait, Boat, Page};

      pub fn run(seats: u32, text: &String, boat: Boat, lent: &Boat) -> Boat {
          wait(5);
          name(text);
          own("a");
          moor(boat);
          sell(lent);
          let small = Boat { seats: 2 };
          let large = Boat { seats };
          let count = find().seats;
          find()
      }

      pub fn list(page: Page<Boat>) {}
  head:
    src/fleet.rs: |
      pub struct Boat { pub seats: u64 }
      pub struct Page<T, C>(T);

      pub fn find() -> Option<Boat> { todo!() }
      pub fn wait(span: &str) {}
      pub fn name(text: &str) {}
      pub fn own(text: String) {}
      pub fn moor(boat: &Boat) {}
      pub fn sell(boat: Boat) {}
  broken:
    src/desk.rs:4: type-mismatch
    src/desk.rs:6: type-mismatch
    src/desk.rs:7: type-mismatch
    src/desk.rs:8: type-mismatch
    src/desk.rs:10: type-mismatch
    src/desk.rs:11: missing-member
    src/desk.rs:12: type-mismatch
    src/desk.rs:15: type-argument-count

- name: rust/operands-and-conditions
  why: A type of the repository may implement an operator for a number.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
    src/shop.rs: |
      pub struct Money;
      impl std::ops::Add<u32> for Money { type Output = u32; fn add(self, n: u32) -> u32 { n } }
      pub fn count() -> u32 { 1 }
      pub fn fee() -> u32 { todo!() }
      pub fn check() -> bool { todo!() }
    src/lib.rs: |
      mod shop;
      pub fn run(n: u32) {
          let _ = shop::count() > n;
          let _ = (shop::count() > 1, shop::fee() + n);
          if shop::check() {}
      }
  head:
    src/shop.rs: |
      pub struct Money;
      impl std::ops::Add<u32> for Money { type Output = u32; fn add(self, n: u32) -> u32 { n } }
      pub fn count() -> u64 { 1 }
      pub fn fee() -> Money { todo!() }
      pub fn check() -> Result<(), String> { todo!() }
  broken:
    src/lib.rs:3: operand-mismatch
    src/lib.rs:5: condition-mismatch

- name: rust/option-compared-with-a-constant
  why: A constant went with the number, and does not with the option.
  base:
    Cargo.toml: |
      [package]
      name = "a"
    src/lib.rs: |
      pub struct Cfg { pub retries: u32 }
      pub fn more(c: &Cfg) -> bool { c.retries > 3 }
      pub fn next(c: &Cfg) -> u32 { c.retries + 1 }
  head:
    src/lib.rs: |
      pub struct Cfg { pub retries: Option<u32> }
      pub fn more(c: &Cfg) -> bool { c.retries > 3 }
      pub fn next(c: &Cfg) -> u32 { c.retries + 1 }
  broken:
    src/lib.rs:2: operand-mismatch
    src/lib.rs:3: operand-mismatch

- name: rust/one-local-for-two-methods-of-one-name
  why: Another parameter was retyped, and each `run` still gets the store in the form that it wants.
  base:
    src/lib.rs: |
      mod tasks;
      use tasks::{Report, Store, Sweep};
      pub fn go(report: Report, sweep: Sweep, store: Store) {
          report.run(&store);
          sweep.run(store, 1);
      }
    src/tasks.rs: |
      pub struct Store;
      pub struct Report;
      pub struct Sweep;
      impl Report { pub fn run(self, store: &Store) {} }
      impl Sweep { pub fn run(self, store: Store, days: u32) {} }
  head:
    src/tasks.rs: |
      pub struct Store;
      pub struct Report;
      pub struct Sweep;
      impl Report { pub fn run(self, store: &Store) {} }
      impl Sweep { pub fn run(self, store: Store, days: u64) {} }
  broken: {}

- name: rust/bound-on-an-associated-type
  why: "`IntoIter` is the trait's own name, and needs no import."
  base:
    Cargo.toml: "[package]\nname = 'dock'\nedition = '2021'\n"
    src/lib.rs: "pub fn one() {}\n"
  head:
    src/lib.rs: |
      pub fn one() {}
      pub fn count<It>(boats: It) -> usize
      where
          It: IntoIterator<IntoIter: ExactSizeIterator<Item = u8>>,
      {
          boats.into_iter().len()
      }
  broken: {}
