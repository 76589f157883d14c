- name: rust/field-and-part-added
  why: A literal or a pattern with `..` needs no new field or part, and nor does a field of some builds.
  base:
    Cargo.toml: |
      [package]
      name = "post"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod boat;
      pub mod yard;
    src/boat.rs: |
      #[derive(Default)]
      pub struct Boat { pub name: u8 }
      pub struct Dock { pub size: u8 }
      pub enum Event { Moved { to: u8 } }
      pub fn pair() -> (u8, u8) { todo!() }
    src/yard.rs: |
      use crate::boat::{pair, Boat, Dock, Event};
      pub fn made() -> Boat { Boat { name: 1 } }
      pub fn variant() -> Event { Event::Moved { to: 1 } }
      pub fn matched(boat: Boat) -> u8 { let Boat { name } = boat; name }
      pub fn both() -> u8 { let (a, b) = pair(); a + b }
      pub fn rest() -> Boat { Boat { name: 1, ..Default::default() } }
      pub fn some(boat: Boat) -> u8 { let Boat { name, .. } = boat; let (a, ..) = pair(); name + a }
      pub fn dock() -> Dock { Dock { size: 1 } }
  head:
    src/boat.rs: |
      #[derive(Default)]
      pub struct Boat { pub name: u8, pub crew: u8 }
      pub struct Dock { pub size: u8, #[cfg(test)] pub probe: u8 }
      pub enum Event { Moved { to: u8, from: u8 } }
      pub fn pair() -> (u8, u8, u8) { todo!() }
  broken:
    src/yard.rs:2: missing-key
    src/yard.rs:3: missing-key
    src/yard.rs:4: missing-key
    src/yard.rs:5: value-count

- name: rust/options-results-and-variants
  why: An `Option` that became a `Result` still takes `?`, and no longer matches `Some`.
  base:
    Cargo.toml: |
      [package]
      name = "dock"
    src/dock.rs: |
      pub struct Boat;
      pub enum Berth { Taken(u32), Free }
      pub fn find() -> Option<Boat> { todo!() }
      pub fn load() -> Result<Boat, String> { todo!() }
    src/lib.rs: |
      mod dock;
      use dock::{find, load, Berth};
      pub fn run(berth: Berth) -> Result<(), String> {
          if let Some(_boat) = find() {}
          let _ = find()?;
          let _ = load()?;
          if let Berth::Taken(_at) = berth {}
          if let Berth::Taken(_at, ..) = berth {}
          Ok(())
      }
  head:
    src/dock.rs: |
      pub struct Boat;
      pub enum Berth { Taken(u32, u32), Free }
      pub fn find() -> Result<Boat, String> { todo!() }
      pub fn load() -> Boat { todo!() }
  broken:
    src/lib.rs:4: unsupported-operation
    src/lib.rs:6: unsupported-operation
    src/lib.rs:7: value-count
