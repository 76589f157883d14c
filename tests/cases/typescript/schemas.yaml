- name: typescript/prisma-field-renamed
  why: The query names a field that the schema lost.
  base:
    prisma/schema.prisma: |
      model Boat {
        id    Int @id
        berth Int
      }
    boats.ts: |
      import { PrismaClient } from "@prisma/client";

      const prisma = new PrismaClient();

      export function moored() {
        return prisma.boat.findMany({ where: { berth: 1 } });
      }
  head:
    prisma/schema.prisma: |
      model Boat {
        id    Int @id
        slip Int
      }
  changes: {prisma/schema.prisma::Boat.berth: removed, prisma/schema.prisma::Boat.slip: added}
  reaches: {boats.ts::moored: 1}
  broken: {}
  suspect: {boats.ts:6: stale-schema-use}

- name: typescript/prisma-common-field-removed-from-one-model
  why: Relations say whose `name` a key is. An index changes no model.
  base:
    schema.prisma: |
      model Boat {
        name  String
        owner Person
      }
      model Person {
        name String
        role Role
      }
      enum Role {
        COOK @map("cook")
        MATE
      }
    boats.ts: |
      import { Prisma, PrismaClient, Person, Role } from "@prisma/client";
      const db = new PrismaClient();
      export const byName = (name: string) => db.boat.findMany({ where: { name }, orderBy: { name: "asc" } });
      export const byOwner = (name: string) => db.boat.findMany({ where: { OR: [{ owner: { is: { name } } }] } });
      export function people() {
        const select = { name: true };
        return db.person.findMany({ select });
      }
      export const filter: Prisma.PersonWhereInput = { name: "Ada" };
      export const greet = (p: Person) => p.name;
      export async function owner() { const b = await db.boat.findFirst(); return b.owner.name; }
      export async function own() { const b = await db.boat.findFirst(); return b.name; }
      export const cook = () => Role.COOK;
      export const loose = (file: any, person: any) => [file.name, person.name];
      interface Row extends Person { rank: number }
      export const label = (row: Row) => row.name;
  head:
    schema.prisma: |
      model Boat {
        name  String
        owner Person
        @@index([name])
      }
      model Person {
        role Role
      }
      enum Role {
        MATE
      }
  changes: {schema.prisma::Boat: cosmetic, schema.prisma::Role.COOK: removed}
  never: [boats.ts::byName, boats.ts::own, boats.ts::loose]
  broken: {}
  suspect:
    boats.ts:4: stale-schema-use
    boats.ts:6: stale-schema-use
    boats.ts:9: stale-schema-use
    boats.ts:10: stale-schema-use
    boats.ts:11: stale-schema-use
    boats.ts:13: stale-schema-use
    boats.ts:16: stale-schema-use

- name: typescript/prisma-field-becomes-required
  why: A default, a relation's key and a spread each leave a `create` valid.
  base:
    schema.prisma: "model Boat {\n  name String\n}\n"
    boats.ts: |
      export const launch = () => db.boat.create({ data: { name: "Ada" } });
      export const copy = (old) => db.boat.create({ data: { ...old } });
      export const moor = () => db.boat.upsert({ create: { name: "Ada", berth: 1 }, update: {} });
  head:
    schema.prisma: |
      model Boat {
        name    String
        berth   Int
        built   DateTime @default(now())
        ownerId Int
        owner   Person @relation(fields: [ownerId], references: [id])
      }
  reaches: {boats.ts::launch: 1}
  broken: {}
  suspect: {boats.ts:1: stale-schema-use}

- name: typescript/openapi-without-a-generated-client
  why: Requests spell the URL under the server's base, and read the response.
  base:
    openapi.yaml: |
      openapi: 3.0.3
      servers: [{url: "https://example.org/v1"}]
      paths:
        /boats/{key}:
          get: {responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Boat"}}}}}}
        /tugs: {get: {operationId: listTugs}}
      components: {schemas: {Boat: {properties: {name: {}, size: {}}}}}
    page.ts: |
      export async function name(key: number) {
        const boat = await (await fetch(`/v1/boats/${key}`)).json();
        return boat.name;
      }
      export const tugs = () => fetch("/v1/tugs");
      export const docks = () => fetch("/v1/docks/tugs");
  head:
    openapi.yaml: |
      openapi: 3.0.3
      servers: [{url: "https://example.org/v1"}]
      paths:
        /boats/{key}:
          get: {responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/Boat"}}}}}}
        /towboats: {get: {operationId: listTugs}}
      components: {schemas: {Boat: {properties: {size: {}}}}}
  never: [page.ts::docks]
  broken: {}
  suspect: {page.ts:3: stale-schema-use, page.ts:5: stale-schema-use}

- name: typescript/graphql-field-and-argument-removed
  why: Selections are followed through the schema's types, in strings and in documents.
  base:
    schema.graphql: |
      type Query { boat(key: ID, port: ID): Boat, crew: [Person!] }
      type Boat { "What it is called." name: String, berth: Int }
      type Person { name: String }
    boats.ts: |
      export const BOAT = gql`
        ${PARTS}
        query Boat { boat(key: 1) {
          title: name
        } }`;
      export const CREW = gql`query { crew { name } }`;
      export const PORT = "query { boat(port: 1) { berth } }";
    parts.graphql: |
      fragment Parts on Boat {
        name
      }
  head:
    schema.graphql: |
      type Query { boat(key: ID): Boat, crew: [Person!] }
      type Boat { "Where it lies." berth: Int }
      type Person { name: String }
  changes: {schema.graphql::Boat.name: removed, schema.graphql::Boat.berth: cosmetic, schema.graphql::Query.boat: signature}
  never: [boats.ts::CREW]
  broken: {}
  suspect: {boats.ts:4: stale-schema-use, boats.ts:7: stale-schema-use, parts.graphql:2: stale-schema-use}

- name: typescript/openapi-property-and-operation-removed
  why: The client is generated from the document. A description is cosmetic, and other YAML is no schema.
  base:
    spec/dock.yaml: |
      openapi: 3.1.0
      paths:
        /boats:
          get: {operationId: listBoats, description: All.}
          delete: {operationId: sinkBoats}
      components:
        schemas:
          Boat:
            properties:
              berth: {type: integer}
              description: {type: string}
    settings.yaml: "components: {schemas: {Boat: {}}}\n"
    client.ts: |
      // This file is auto-generated by openapi-ts
      export interface Boat { berth: number; description: string }
      export function listBoats(): Boat[] { return []; }
      export function sinkBoats() {}
    page.ts: |
      import { Boat, listBoats, sinkBoats } from "./client";
      export const place = (boat: Boat) => boat.berth;
      export const about = (boat: Boat) => boat.description;
      export const all = () => listBoats();
      export const sink = () => sinkBoats();
  head:
    spec/dock.yaml: |
      openapi: 3.1.0
      paths:
        /boats:
          get: {operationId: listBoats, description: Every boat.}
      components:
        schemas:
          Boat:
            properties:
              description: {type: integer}
    settings.yaml: "components: {}\n"
  changes:
    spec/dock.yaml::listBoats: cosmetic
    spec/dock.yaml::sinkBoats: removed
    spec/dock.yaml::Boat.description: signature
    settings.yaml::Boat: cosmetic
  reaches: {page.ts::about: 1, page.ts::sink: 1}
  never: [page.ts::all]
  broken: {}
  suspect: {page.ts:1: stale-schema-use, page.ts:2: stale-schema-use}

- name: typescript/protobuf-regenerated-with-its-schema
  why: The descriptor that everything depends on changes with any edit. Only the entity is rated, and proof stays proof.
  base:
    boat.proto: "message Boat { int32 berth = 1; string name = 2; }\n"
    boat_pb.ts: |
      export const file_boat = load("AAAA");
      export interface Boat { berth: number; name: string }
      export const BoatSchema = describe(file_boat, 0);
    page.ts: |
      import { Boat, BoatSchema } from "./boat_pb";
      export const place = (boat: Boat) => boat.berth;
      export const named = () => create(BoatSchema, { name: "Ada" });
      export const moored = () => create(BoatSchema, { berth: 1 });
  head:
    boat.proto: "message Boat { string name = 2; }\n"
    boat_pb.ts: |
      export const file_boat = load("BBBB");
      export interface Boat { name: string }
      export const BoatSchema = describe(file_boat, 0);
  changes: {boat.proto::Boat.berth: removed, boat_pb.ts::file_boat: cosmetic, boat_pb.ts::Boat.berth: cosmetic}
  reaches: {page.ts::place: 1, page.ts::moored: 1}
  never: [page.ts::named]
  broken: {page.ts:2: missing-member}
  suspect: {page.ts:4: stale-schema-use}

- name: typescript/prisma-field-read-through-a-derived-type
  why: Another model has a field of the same name, so only the types tell. `Short` leaves the field out and has its own.
  base:
    schema.prisma: |
      model Boat {
        id Int @id
        berth Int
      }
      model Barge {
        id Int @id
        berth Int
      }
    db/index.ts: export * from "@prisma/client";
    rows.ts: |
      import { Barge, Boat } from "./db";
      interface Row extends Omit<Boat, "id"> { id?: number }
      interface Short extends Omit<Boat, "berth"> { berth: string }
      export const ofRow = (row: Row) => row.berth;
      export const ofPart = (row: Partial<Boat>) => row.berth;
      export const ofBoth = (row: Boat & { tags: string[] }) => row.berth;
      export const ofShort = (row: Short) => row.berth;
      export const ofBarge = (row: Partial<Barge>) => row.berth;
  head:
    schema.prisma: |
      model Boat {
        id Int @id
        slip Int
      }
      model Barge {
        id Int @id
        berth Int
      }
  broken: {}
  suspect: {rows.ts:4: stale-schema-use, rows.ts:5: stale-schema-use, rows.ts:6: stale-schema-use}
