- name: rust/function-became-async
  why: A future is no bool and no Result, and does nothing unless it is awaited.
  base:
    Cargo.toml: |
      [package]
      name = "post"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod auth;
      pub mod door;
    src/auth.rs: |
      pub fn check() -> bool { true }
      pub fn load() -> Result<u8, ()> { Ok(1) }
      pub fn log() {}
      pub async fn flush() {}
    src/door.rs: |
      use crate::auth::{check, load, log};
      pub fn tested() -> u8 { if check() { 1 } else { 0 } }
      pub fn tried() -> Result<u8, ()> { let n = load()?; Ok(n) }
      pub fn member() -> bool { load().is_ok() }
      pub fn dropped() { log(); }
      pub async fn awaited() { crate::auth::flush().await; }
      pub fn on_purpose() { let _ = log(); }
  head:
    src/auth.rs: |
      pub async fn check() -> bool { true }
      pub async fn load() -> Result<u8, ()> { Ok(1) }
      pub async fn log() {}
      pub fn flush() {}
  broken:
    src/door.rs:2: missing-await
    src/door.rs:3: missing-await
    src/door.rs:4: missing-await
    src/door.rs:5: dropped-promise
    src/door.rs:6: unsupported-operation
