- name: typescript/abstract-method-added
  why: Partial, an outside base, an abstract class and a merged interface each excuse a missing method.
  base:
    a.ts: |
      export abstract class Shape {
      }
    b.ts: |
      import { Shape } from "./a";
      import { Widget } from "ui";
      class Square extends Shape {}
      abstract class Round extends Shape {}
      type Some = Partial<Shape>;
      class Loose implements Some {}
      class Far extends Widget implements Shape {}
      interface Mixed extends Shape {}
      class Mixed implements Shape {}
  head:
    a.ts: |
      export abstract class Shape {
        abstract area(): number;
      }
  changes: {a.ts::Shape.area: added}
  broken:
    b.ts:3: missing-method

- name: typescript/interface-method-added
  why: Only the implementing class that lacks the new method is reported, at its header.
  base:
    src/sink.ts: |
      export interface Sink {
        write(line: string): void;
      }
    src/sinks.ts: |
      import type { Sink } from "./sink";

      export class Terminal implements Sink {
        write(line: string): void {}
      }

      export class Disk implements Sink {
        write(line: string): void {}
        close(): void {}
      }
  head:
    src/sink.ts: |
      export interface Sink {
        write(line: string): void;
        close(): void;
      }
  changes: {src/sink.ts::Sink.close: added}
  broken:
    src/sinks.ts:3: missing-method

- name: typescript/new-interface-methods-already-met
  why: An optional method is not required, and a required one may come from a base class or an arrow property.
  base:
    src/sink.ts: |
      export interface Sink {
        write(line: string): void;
      }
    src/sinks.ts: |
      import type { Sink } from "./sink";

      class Resource {
        close(): void {}
      }

      export class Disk extends Resource implements Sink {
        write(line: string): void {}
      }

      export class Terminal implements Sink {
        write(line: string): void {}
        close = (): void => {};
      }
  head:
    src/sink.ts: |
      export interface Sink {
        write(line: string): void;
        close(): void;
        flush?(): void;
      }
  changes: {src/sink.ts::Sink.close: added, src/sink.ts::Sink.flush: added}
  broken: {}

- name: typescript/dispatch-to-classes-and-literals
  why: A call through an interface reaches a literal that is declared with its type.
  files:
    a.ts: |
      export interface Sink { write(): void }
      export const quiet: Sink = { write() {} };
      export function log(sink: Sink) { sink.write(); }
      export function other(file: File) { file.write(); }
  target: a.ts::quiet.write
  direct: [a.ts::log]
  never: [a.ts::other]

- name: typescript/inherited-getter-read
  why: Reading a getter runs its code without call syntax, also through a subclass.
  files:
    src/queue.ts: |
      export class Queue {
        protected items: string[] = [];

        get size(): number {
          return this.items.length;
        }
      }
    src/jobs.ts: |
      import { Queue } from "./queue";

      export class JobQueue extends Queue {
        isIdle() {
          return this.size === 0;
        }
      }

      export function backlog(queue: JobQueue) {
        return `${queue.size} waiting`;
      }

      export function distinct(names: Set<string>) {
        return names.size;
      }
  target: src/queue.ts::Queue.size
  direct: [src/jobs.ts::JobQueue.isIdle, src/jobs.ts::backlog]
  never: [src/jobs.ts::distinct]
