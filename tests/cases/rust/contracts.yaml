- name: rust/variant-added-under-a-full-match
  why: The match has no catch-all arm.
  base:
    Cargo.toml: |
      [package]
      name = "post"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod kind;
      pub mod price;
    src/kind.rs: |
      pub enum Kind { Letter, Parcel }
    src/price.rs: |
      use crate::kind::Kind;

      pub fn price(kind: Kind) -> u8 {
          match kind {
              Kind::Letter => 1,
              Kind::Parcel => 5,
          }
      }
  head:
    src/kind.rs: |
      pub enum Kind { Letter, Parcel, Pallet }
  broken:
    src/price.rs:4: unmatched-variant

- name: rust/matches-that-must-be-exhaustive
  why: Nested patterns count, and a guarded arm does not. A catch-all, a `cfg` and a variant without values need no arm.
  base:
    Cargo.toml: |
      [package]
      name = "post"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod kind;
      pub mod price;
    src/kind.rs: |
      pub enum Kind { Letter, Parcel(u8) }
      pub enum Speed { Slow }
    src/price.rs: |
      use crate::kind::{Kind, Kind::*, Speed};

      pub fn nested(kind: Option<Kind>) -> u8 {
          match kind { Some(Kind::Letter | Kind::Parcel(_)) => 1, None => 0 }
      }
      pub fn pair(kind: &Kind, big: bool) -> u8 {
          match (kind, big) { (&Letter, _) => 1, (Parcel(..), true) => 2, (Parcel(..), false) => 3 }
      }
      pub fn guarded(kind: Kind, big: bool) -> u8 {
          match kind { Letter => 1, _ if big => 2, Parcel(n) => n }
      }
      pub fn rest(kind: Kind) -> u8 {
          match kind { Letter => 1, _other => 2 }
      }
      pub fn inner_rest(kind: Option<Kind>) -> u8 {
          match kind { Some(Letter) => 1, Some(_) | None => 2 }
      }
      pub fn is_letter(kind: Kind) -> bool {
          matches!(kind, Letter | Parcel(_))
      }
      pub fn speed(speed: Speed) -> u8 {
          match speed { Speed::Slow => 1 }
      }
  head:
    src/kind.rs: |
      pub enum Kind { Letter, Parcel(u8), Pallet { kilos: u32 } }
      pub enum Speed { Slow, #[cfg(feature = "air")] Fast, Lost(std::convert::Infallible) }
  broken:
    src/price.rs:4: unmatched-variant
    src/price.rs:7: unmatched-variant
    src/price.rs:10: unmatched-variant

- name: rust/impls-and-namesakes
  why: An `impl` keeps its trait's types. Twins under `cfg`, and impls of one trait for two arguments, are no clash.
  base:
    Cargo.toml: |
      [package]
      name = "post"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod hull;
      pub mod boat;
      pub mod dock;
    src/hull.rs: |
      pub trait Hull {
          fn draft(&self) -> u8;
          fn twin(&self) -> Self;
      }
    src/boat.rs: |
      pub struct Boat;
      impl crate::hull::Hull for Boat {
          fn draft(&self) -> u8 { 1 }
          fn twin(&self) -> Boat { Boat }
      }
    src/dock.rs: |
      pub fn moor() {}
  head:
    src/hull.rs: |
      pub trait Hull {
          fn draft(&self) -> String;
          fn twin(&self) -> Self;
      }
    src/dock.rs: |
      pub fn moor() {}
      #[cfg(unix)]
      fn open() {}
      #[cfg(windows)]
      fn open() {}
      pub struct Fault;
      impl From<std::io::Error> for Fault { fn from(_: std::io::Error) -> Self { Fault } }
      impl From<std::fmt::Error> for Fault { fn from(_: std::fmt::Error) -> Self { Fault } }
      #[cfg(unix)]
      impl Fault { fn code() {} }
      #[cfg(not(unix))]
      impl Fault { fn code() {} }
      #[cfg(unix)]
      mod sys { pub fn id() {} }
      #[cfg(windows)]
      mod sys { pub fn id() {} }
      pub fn moor() { open() }
  broken:
    src/boat.rs:3: override-mismatch
    src/dock.rs:17: declared-twice

- name: rust/library-gets-another-name
  why: '`[lib] name` is what the package''s own programs and its dependents must call the crate.'
  base:
    Cargo.toml: |
      [workspace]
      members = ["core", "app"]
    core/Cargo.toml: |
      [package]
      name = "fleet-core"
      version = "0.1.0"
      edition = "2021"
    core/src/lib.rs: |
      pub fn sail() {}
    core/src/main.rs: |
      use fleet_core::sail;

      fn main() { sail() }
    app/Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"

      [dependencies]
      fleet-core = { path = "../core" }
    app/src/main.rs: |
      fn main() { fleet_core::sail() }
  head:
    core/Cargo.toml: |
      [package]
      name = "fleet-core"
      version = "0.1.0"
      edition = "2021"

      [lib]
      name = "fleet"
  broken:
    core/src/main.rs:1: missing-module
    app/src/main.rs:1: missing-module

- name: rust/variant-that-a-type-argument-empties
  why: No `Inner` can exist while it holds `Infallible`. With any other type, it needs its arm.
  base:
    src/lib.rs: "pub fn one() {}\n"
  head:
    src/lib.rs: |
      use std::convert::Infallible;
      pub enum Failure<T> { Write(u8), Inner(T) }
      pub fn sure(failure: Failure<Infallible>) -> u8 {
          match failure { Failure::Write(code) => code }
      }
      pub fn unsure(failure: Failure<String>) -> u8 {
          match failure { Failure::Write(code) => code }
      }
  broken: {src/lib.rs:7: unmatched-variant}
