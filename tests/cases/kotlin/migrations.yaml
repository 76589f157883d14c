- name: kotlin/flyway-drops-mapped-columns
  why: The entity maps one in its constructor, and one in its body.
  base:
    db/V1__boats.sql: |
      CREATE TABLE boats (id int, berth_number int, nm text);
    Boat.kt: |
      @Entity
      @Table(name = "boats")
      class Boat(
          val berthNumber: Int,
      ) {
          @Column(name = "nm")
          var name = ""
      }
  head:
    db/V2__slim.sql: |
      ALTER TABLE boats DROP berth_number, DROP COLUMN nm;
  broken: {}
  suspect:
    Boat.kt:4: dropped-column
    Boat.kt:7: dropped-column
