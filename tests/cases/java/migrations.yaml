- name: java/flyway-drops-mapped-columns-under-a-taken-version
  why: The entity maps one by its default name and one by an annotation. The other service has a database of its own.
  base:
    dock/db/V1__boats.sql: "CREATE TABLE boats (id int, berth_number int, nm text);\n"
    dock/db/V2__docks.sql: "CREATE TABLE docks (id int);\n"
    dock/Boat.java: |
      @Entity
      @Table(name = "boats")
      class Boat {
        private int berthNumber;
        @Column(name = "nm")
        private String name;
        @Transient
        private String nm;
      }
    yard/db/V1__boats.sql: "CREATE TABLE boats (nm text);\n"
    yard/Yard.java: 'class Yard { String all = "select nm from boats"; }'
  head:
    dock/db/V2__slim.sql: "ALTER TABLE boats DROP berth_number, DROP COLUMN IF EXISTS nm;\n"
  broken: {}
  suspect: {dock/Boat.java:4: dropped-column, dock/Boat.java:6: dropped-column, dock/db/V2__slim.sql:1: migration-chain}
