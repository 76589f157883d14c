- name: rust/migration-drops-what-diesel-maps
  why: "`table!` lists the column, and a query over several lines names the table."
  base:
    Cargo.toml: "[package]\nname = 'dock'\n"
    src/lib.rs: |
      table! {
          boats (id) {
              id -> Integer,
              berth -> Integer,
          }
      }
      table! { docks (id) { berth -> Integer, } }
      pub fn tugs<'a>() -> &'a str { "SELECT *
          FROM tugs" }
  head:
    migrations/2024_slim/up.sql: "ALTER TABLE boats DROP COLUMN berth;\nDROP TABLE IF EXISTS tugs;\n"
  broken: {}
  suspect: {src/lib.rs:4: dropped-column, src/lib.rs:9: dropped-column}
