- name: java/method-gone-under-an-outside-base
  why: An override is still inherited. The other method is gone for Java, Kotlin and reflection alike.
  base:
    desk/Ticket.java: |
      package desk;

      import orm.Row;

      public class Ticket extends Row {
        public void closeOut() {}
        @Override
        public void beforeSave() {}
        public void assignTo(String who) {}
        void all() {
          closeOut();
          beforeSave();
        }
      }
    desk/Desk.java: |
      package desk;

      class Desk {
        void finish(Ticket ticket) throws Exception {
          ticket.closeOut();
          ticket.beforeSave();
          ticket.assignTo("me");
          Ticket.class.getMethod("closeOut");
        }
      }
    desk/Night.kt: |
      package desk

      fun sweep(open: List<Ticket>) = open.forEach { it.closeOut() }
  head:
    desk/Ticket.java: |
      package desk;

      import orm.Row;

      public class Ticket extends Row {
        public void assignTo(String who, int rank) {}
        void all() {
          closeOut();
          beforeSave();
        }
      }
  suspect:
    desk/Ticket.java:8: missing-name
    desk/Desk.java:5: missing-member
    desk/Desk.java:7: argument-mismatch
    desk/Desk.java:8: leftover-name
    desk/Night.kt:3: missing-member
  broken: {}

- name: java/required-method-under-an-outside-base
  why: A library will hardly have the method that our interface has just gained.
  base:
    Billable.java: |
      interface Billable {
        int cents();
      }
    Stay.java: |
      import orm.Row;

      class Stay extends Row implements Billable {
        public int cents() { return 1; }
      }
  head:
    Billable.java: |
      interface Billable {
        int cents();
        String invoiceLine();
        void close();
      }
  suspect:
    Stay.java:3: missing-method
  broken: {}

- name: java/interface-method-gone-with-its-override
  why: What the method overrode went with it.
  base:
    Billable.java: |
      interface Billable {
        String invoiceLine();
      }
    Stay.java: |
      class Stay extends orm.Row implements Billable {
        @Override
        public String invoiceLine() { return ""; }
      }
    Desk.java: |
      class Desk {
        String line(Stay stay) { return stay.invoiceLine(); }
      }
  head:
    Billable.java: |
      interface Billable {}
    Stay.java: |
      class Stay extends orm.Row implements Billable {}
  suspect:
    Desk.java:2: missing-member
  broken: {}
