- name: java/values-that-no-longer-fit
  why: Widening, boxing and a remaining overload are quiet.
  base:
    shop/Store.java: |
      package shop;

      import java.util.*;

      class Cart { int size() { return 0; } }
      class Order {}
      class Page<T> {}

      class Store {
          Cart find() { return null; }
          int count() { return 0; }
          void pause(String span) {}
          void scale(int by) {}
          void save(Cart item) {}
          void put(String item) {}
          void put(CharSequence item) {}
          void all(List<Cart> items) {}
      }
    shop/Desk.java: |
      package shop;

      import java.util.*;

      class Desk {
          Page<Cart> page;

          Cart run(Store store, List<Cart> carts, String[] names) {
              store.pause("5s");
              store.scale(2);
              store.save(new Cart());
              store.put("a");
              store.all(carts);
              int count = store.count();
              double share = store.count();
              store.find().size();
              return store.find();
          }
      }
  head:
    shop/Store.java: |
      package shop;

      import java.util.*;

      class Cart { int size() { return 0; } }
      class Order {}
      class Page<T, C> {}

      class Store {
          Optional<Cart> find() { return null; }
          long count() { return 0; }
          void pause(int span) {}
          void scale(Integer by) {}
          void save(Order item) {}
          void put(Order item) {}
          void put(CharSequence item) {}
          void all(List<Order> items) {}
      }
  broken:
    shop/Desk.java:6: type-argument-count
    shop/Desk.java:9: type-mismatch
    shop/Desk.java:11: type-mismatch
    shop/Desk.java:13: type-mismatch
    shop/Desk.java:14: type-mismatch
    shop/Desk.java:16: missing-member
    shop/Desk.java:17: type-mismatch

- name: java/operands-conditions-and-standard-receivers
  why: Numbers mix, and anything joins a string.
  base:
    Shop.java: |
      import java.util.*;
      interface Shop {
        long id();
        int count();
        boolean check();
        boolean isOpen();
        int save();
        List<String> tags();
        void limit(Integer most);
      }
    Use.java: |
      class Use {
        int run(Shop shop, int n) {
          boolean isOld = shop.id() < 5;
          String label = "id " + shop.id() + (shop.count() > n);
          if (shop.check()) n++;
          if (shop.isOpen() && shop.tags().isEmpty()) n++;
          shop.tags().get(0);
          shop.limit(null);
          return shop.save();
        }
      }
  head:
    Shop.java: |
      import java.util.*;
      interface Shop {
        String id();
        long count();
        int check();
        Boolean isOpen();
        void save();
        Set<String> tags();
        void limit(int most);
      }
  broken:
    Use.java:3: operand-mismatch
    Use.java:5: condition-mismatch
    Use.java:7: receiver-mismatch
    Use.java:8: possibly-null
    Use.java:9: type-mismatch

- name: java/loop-variable
  why: The items of a loop must fit its variable.
  base:
    Dock.java: |
      import java.util.List;
      class Boat {}
      class Raft {}
      interface Dock { List<Boat> all(); }
    Use.java: |
      class Use {
        void run(Dock dock) {
          for (Boat boat : dock.all()) {}
          for (Object any : dock.all()) {}
        }
      }
  head:
    Dock.java: |
      import java.util.List;
      class Boat {}
      class Raft {}
      interface Dock { List<Raft> all(); }
  broken:
    Use.java:3: type-mismatch

- name: java/nullable-that-only-states-what-was-so
  why: A mark on an unchanged method or field changes nothing. One that comes with a new way to return null does.
  base:
    Dock.java: |
      import org.jspecify.annotations.Nullable;
      class Boat { int size; }
      class Dock {
        Boat flagship;
        Boat find(int at) { return at > 0 ? flagship : null; }
        Boat first() { return new Boat(); }
      }
    Use.java: |
      class Use {
        void run(Dock dock) {
          System.out.println(dock.flagship.size);
          System.out.println(dock.find(1).size);
          System.out.println(dock.first().size);
        }
      }
  head:
    Dock.java: |
      import org.jspecify.annotations.Nullable;
      class Boat { int size; }
      class Dock {
        @Nullable Boat flagship;
        @Nullable Boat find(int at) { return at > 0 ? flagship : null; }
        @Nullable Boat first() { return find(0); }
      }
  broken: {}
  suspect:
    Use.java:5: possibly-null
- name: java/nullable-stated-beside-an-edited-overload
  why: The overload gave null before its edit too, so the mark only says what was always so.
  base:
    Dock.java: |
      class Dock {
        String boat(String name) {
          return boat(name.length());
        }
        String boat(int berth) {
          if (berth == 1) return "Ada";
          return null;
        }
      }
    Use.java: |
      class Use {
        int size(Dock dock) { return dock.boat("A").length(); }
      }
  head:
    Dock.java: |
      import org.jspecify.annotations.Nullable;
      class Dock {
        @Nullable String boat(String name) {
          return boat(name.length());
        }
        @Nullable String boat(int berth) {
          if (1 == berth) return "Ada";
          return null;
        }
      }
  broken: {}

- name: java/array-for-a-variadic-parameter-and-remove-of-a-pair
  why: The array's items fill the list, and removing a key with its value answers with a boolean.
  base:
    Dock.java: "class Dock {}\n"
  head:
    Dock.java: |
      import java.util.*;
      class Dock {
          void clear(String line, Map<Long, Dock> docks) {
              String[] parts = line.split(",");
              List<String> names = new ArrayList<>(Arrays.asList(parts));
              boolean removed = docks.remove(1L, this);
              boolean wrong = docks.remove(1L);
          }
      }
  broken: {}
  suspect: {Dock.java:7: type-mismatch}
