- name: rust/patterns-closures-and-containers
  why: A value keeps its type through variants, iterators, locks, awaiting and Deref.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      use std::{collections::HashMap, ops::Deref, sync::{Arc, Mutex}};
      pub struct Job;
      impl Job { pub fn run(&self) {} }
      pub struct Other;
      impl Other { pub fn run(&self) {} }
      pub enum Event<T> { One(T), Named { job: T }, Rest(Other) }
      pub struct Handle(Job);
      impl Deref for Handle { type Target = Job; fn deref(&self) -> &Self::Target { &self.0 } }
      async fn fetch() -> anyhow::Result<Job> { Ok(Job) }
      fn tuple(e: Event<Job>) { if let Event::One(j) = e { j.run() } }
      fn named(e: Event<Job>) { match e { Event::Named { job } => job.run(), _ => {} } }
      fn rest(e: Event<Job>) { let Event::Rest(j) = e else { return }; j.run() }
      fn each(all: &[Job]) { all.iter().enumerate().for_each(|(_, j)| j.run()) }
      fn looped(all: HashMap<u8, Vec<Job>>) { for (_, v) in &all { v[0].run() } }
      fn locked(j: Arc<Mutex<Option<Job>>>) { j.lock().unwrap().as_ref().map(|j| j.run()); }
      fn behind(h: Handle) { h.run() }
      async fn awaited() -> anyhow::Result<()> { fetch().await?.run(); Ok(()) }
      fn passed(all: Vec<Job>) { all.iter().for_each(Job::run) }
      fn odd(j: Job) { json!({ "a": j.run() }); }
  target: src/lib.rs::Job.run
  direct: ['src/lib.rs::tuple', 'src/lib.rs::named', 'src/lib.rs::each', 'src/lib.rs::looped', 'src/lib.rs::locked', 'src/lib.rs::behind', 'src/lib.rs::awaited',
    'src/lib.rs::passed', 'src/lib.rs::odd']
  never: ['src/lib.rs::rest']

- name: rust/extension-trait-in-scope
  why: A trait gives an outside type a method only where it is in scope.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      mod ext {
          pub trait Tidy { fn dedup(&self) {} }
          impl<T> Tidy for Vec<T> {}
      }
      mod with { use crate::ext::Tidy as _; fn f(v: Vec<u8>) { v.dedup() } }
      mod without;
    src/without.rs: |
      fn f(mut v: Vec<u8>) { v.dedup() }
  target: src/lib.rs::ext.Tidy.dedup
  direct: ['src/lib.rs::with.f']
  never: ['src/without.rs::f']

- name: rust/items-and-calls-in-macros
  why: Items inside a wrapping macro are symbols, and a macro depends on what its body calls.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      cfg_if::cfg_if! { if #[cfg(unix)] { mod sys; } else { mod none {} } }
      macro_rules! tick { () => { $crate::sys::now() }; }
      thread_local! { static START: u8 = sys::now(); }
    src/sys.rs: |
      pub fn now() -> u8 { 0 }
  target: src/sys.rs::now
  direct: ['src/lib.rs::tick', 'src/lib.rs::START']
  never: []

- name: rust/default-type-argument
  why: An alias of Result has its default error type, unless another is given.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub struct Error;
      impl Error { pub fn kind(&self) {} }
      pub type Result<T, E = Error> = std::result::Result<T, E>;
      fn ours(r: Result<u8>) { r.unwrap_err().kind() }
      fn theirs(r: Result<u8, std::io::Error>) { r.unwrap_err().kind(); }
  target: src/lib.rs::Error.kind
  direct: ['src/lib.rs::ours']
  never: ['src/lib.rs::theirs']

- name: rust/call-inside-macro-arguments
  why: A call written inside the arguments of a macro is a call, while a local variable or string of the same name is not.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod report;

      pub fn width(text: &str) -> usize {
          text.len()
      }
    src/report.rs: |
      use crate::width;

      pub fn line(text: &str) -> String {
          format!("{} columns", width(text))
      }

      pub fn columns(text: &str) -> Vec<usize> {
          vec![crate::width(text), 0]
      }

      pub fn fixed() -> String {
          let width = 80;
          format!("width() is {} {:?}", width, (1, 2))
      }
  target: src/lib.rs::width
  direct: [src/report.rs::line, src/report.rs::columns]
  never: [src/report.rs::fixed]

- name: rust/impl-blocks-in-several-files
  why: Calls through self and Self find a method declared in another file's impl block for the same type.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      mod check;

      pub struct Ledger;

      impl Ledger {
          pub fn commit(&self) -> bool {
              self.verify()
          }

          pub fn audit(other: &Ledger) -> bool {
              Self::verify(other)
          }
      }

      pub struct Token;

      impl Token {
          fn verify(&self) -> bool {
              false
          }

          pub fn accept(&self) -> bool {
              self.verify()
          }
      }
    src/check.rs: |
      use super::Ledger;

      impl Ledger {
          pub(crate) fn verify(&self) -> bool {
              true
          }
      }
  target: src/check.rs::Ledger.verify
  direct: [src/lib.rs::Ledger.commit, src/lib.rs::Ledger.audit]
  never: [src/lib.rs::Token.accept]

- name: rust/receiver-through-nested-fields
  why: A receiver reached through several fields and a shared pointer is typed field by field.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/parts.rs: |
      pub struct Pool;

      impl Pool {
          pub fn size(&self) -> usize {
              4
          }
      }

      pub struct Window;

      impl Window {
          pub fn size(&self) -> usize {
              800
          }
      }
    src/lib.rs: |
      pub mod parts;

      use parts::{Pool, Window};
      use std::sync::Arc;

      pub struct Shared {
          pool: Pool,
          window: Window,
      }

      pub struct App {
          shared: Arc<Shared>,
      }

      pub fn capacity(shared: &Shared) -> usize {
          shared.pool.size()
      }

      impl App {
          pub fn workers(&self) -> usize {
              self.shared.pool.size()
          }

          pub fn pixels(&self) -> usize {
              self.shared.window.size()
          }
      }
  target: src/parts.rs::Pool.size
  direct: [src/lib.rs::capacity, src/lib.rs::App.workers]
  never: [src/lib.rs::App.pixels]

- name: rust/receiver-unwrapped-from-result
  why: A constructor that returns a Result of Self types its value after the question mark operator or unwrap.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/db.rs: |
      pub struct Db;

      impl Db {
          pub fn open() -> Result<Self, String> {
              Ok(Db)
          }

          pub fn sync(&self) {}
      }

      pub struct Mirror;

      impl Mirror {
          pub fn open() -> Result<Self, String> {
              Ok(Mirror)
          }

          pub fn sync(&self) {}
      }
    src/lib.rs: |
      pub mod db;

      use db::{Db, Mirror};

      pub fn save() -> Result<(), String> {
          let handle = Db::open()?;
          handle.sync();
          Ok(())
      }

      pub fn save_or_panic() {
          Db::open().unwrap().sync();
      }

      pub fn replicate() -> Result<(), String> {
          let handle = Mirror::open()?;
          handle.sync();
          Ok(())
      }
  target: src/db.rs::Db.sync
  direct: [src/lib.rs::save, src/lib.rs::save_or_panic]
  never: [src/lib.rs::replicate]
