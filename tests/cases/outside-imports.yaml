- name: python/shadowing-import-dropped
  why: '`open` is the builtin again, and `compress` was never used.'
  base:
    disk.py: |
      from gzip import compress, open

      def load(path):
          return open(path).read()

      def size(text):
          return len(text)
  head:
    disk.py: |
      def load(path):
          return open(path).read()

      def size(text):
          return len(text)
  changes: {disk.py::load: body, disk.py::size: cosmetic, disk.py: cosmetic}
  broken: {}

- name: python/outside-wildcard-added
  why: The wildcard may override any name in use, and here it does.
  base:
    disk.py: |
      def load(path):
          return open(path).read()
  head:
    disk.py: |
      from os import *

      def load(path):
          return open(path).read()
  changes: {disk.py: body}
  broken: {}

- name: python/outside-import-without-its-detour
  why: Both imports reach the same outside function.
  base:
    compat.py: |
      from json import loads
    feed.py: |
      from compat import loads

      def read(text):
          return loads(text)
  head:
    feed.py: |
      from json import loads

      def read(text):
          return loads(text)
  changes: {}
  broken: {}

- name: typescript/import-shadows-a-global
  why: '`fetch` is another implementation now. `node:path` is `path`.'
  base:
    get.ts: |
      import { join } from 'path';
      export function get(url: string) { return fetch(url); }
      export function inside(name: string) { return join('a', name); }
  head:
    get.ts: |
      import { join } from 'node:path';
      import fetch from 'node-fetch';
      export function get(url: string) { return fetch(url); }
      export function inside(name: string) { return join('a', name); }
  changes: {get.ts::get: body, get.ts::inside: cosmetic}
  broken: {}

- name: java/outside-wildcard-written-out
  why: The name comes from the same package as before.
  base:
    A.java: |
      import org.slf4j.*;
      class A { Logger log() { return null; } }
  head:
    A.java: |
      import org.slf4j.Logger;
      class A { Logger log() { return null; } }
  changes: {}
  broken: {}

- name: java/outside-wildcard-retargeted
  why: '`Logger` is another class, though no line says so.'
  base:
    A.java: |
      import org.slf4j.*;
      class A { Logger log() { return null; } }
  head:
    A.java: |
      import org.apache.log4j.*;
      class A { Logger log() { return null; } }
  changes: {A.java: body}
  broken: {}

- name: csharp/unused-using-dropped
  why: Dropping a using cannot change what a name means and still compile.
  base:
    A.cs: |
      using Newtonsoft.Json;
      using Polly;
      class A { [JsonIgnore] public int N { get; set; } }
  head:
    A.cs: |
      using Newtonsoft.Json;
      class A { [JsonIgnore] public int N { get; set; } }
  changes: {}
  broken: {}

- name: rust/outside-use-retargeted
  why: The channel is another one, in the same crate.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      use std::sync::mpsc::channel;
      pub fn open() { let _ = channel::<u8>(); }
  head:
    src/lib.rs: |
      use std::sync::mpmc::channel;
      pub fn open() { let _ = channel::<u8>(); }
  changes: {src/lib.rs::open: body}
  broken: {}
