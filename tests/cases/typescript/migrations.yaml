- name: typescript/migration-drops-a-queried-column
  why: The query fails after the deploy.
  base:
    migrations/001.sql: |
      CREATE TABLE boat (id int, berth int);
    boats.ts: |
      export function berths(db: { query(text: string): unknown }) {
        return db.query("select berth from boat");
      }
  head:
    migrations/002.sql: |
      ALTER TABLE boat DROP COLUMN berth;
  changes: {migrations/002.sql::boat.berth: removed}
  reaches: {boats.ts::berths: 1}
  broken: {}
  suspect: {boats.ts:2: dropped-column}

- name: typescript/migration-rebuilds-a-table
  why: >
    The table is there again under its old name, without `berth`, which the Prisma model still maps. The down
    migration and the older one are no users, and what they drop is not lost.
  base:
    migrations/1_boat/up.sql: |
      CREATE TABLE boat (id int, name text);
      ALTER TABLE boat ADD berth int;
      UPDATE boat SET berth = 1;
    schema.prisma: |
      model Boat {
        name String
        slip Int @map("berth")
        @@map("boat")
      }
    boats.ts: |
      export const NAMES = "SELECT name FROM boat";
    slips.ts: |
      import { PrismaClient } from "@prisma/client";
      export const slips = (db: PrismaClient) => db.boat.findMany({ where: { slip: 1 } });
  head:
    migrations/2_slim/up.sql: |
      CREATE TABLE "new_boat" (id int, name text, PRIMARY KEY (id));
      INSERT INTO new_boat SELECT id, name FROM boat WHERE berth > 0;
      DROP TABLE boat;
      ALTER TABLE new_boat RENAME TO boat;
    migrations/2_slim/down.sql: "ALTER TABLE boat DROP COLUMN name;\n"
  changes:
    migrations/2_slim/up.sql::boat.berth: removed
    migrations/2_slim/up.sql::boat: cosmetic
    migrations/2_slim/up.sql::new_boat: cosmetic
  reaches: {slips.ts::slips: 1}
  never: [boats.ts::NAMES]
  broken: {}
  suspect: {schema.prisma:3: dropped-column}
