- name: csharp/values-that-no-longer-fit
  why: A conversion is quiet. Null for a class is a suspect, unless a switch or a guard rules it out.
  base:
    Store.cs: |
      class Cart { public int Size; }
      class Name { public static implicit operator Name(string text) => new(); }

      class Store
      {
          public string Code { get; set; }
          public int Count() => 0;
          public Cart Find() => new Cart();
          public void Greet(string name) {}
          public void Skip(int? count) {}
          public void Ship(Cart? cart) {}
          public static bool IsOpen(Cart? cart) => cart != null;
      }
    Desk.cs: |
      class Desk
      {
          int Run(Store store)
          {
              store.Greet("ann");
              store.Code = "a";
              var other = new Store { Code = "b" };
              store.Skip(null);
              store.Ship(null);
              var size = store.Find().Size;
              return store.Count();
          }

          int Guarded(Store store)
          {
              var cart = store.Find();
              var size = cart switch { null => 0, _ => cart.Size };
              if (Store.IsOpen(cart)) size += cart.Size;
              return size + store.Find()!.Size;
          }
      }
  head:
    Store.cs: |
      class Cart { public int Size; }
      class Name { public static implicit operator Name(string text) => new(); }

      class Store
      {
          public int Code { get; set; }
          public int? Count() => 0;
          public Cart? Find() => new Cart();
          public void Greet(Name name) {}
          public void Skip(int count) {}
          public void Ship(Cart cart) {}
          public static bool IsOpen(Cart? cart) => cart != null;
      }
  broken:
    Desk.cs:6: type-mismatch
    Desk.cs:7: type-mismatch
    Desk.cs:8: possibly-null
    Desk.cs:11: type-mismatch
  suspect:
    Desk.cs:9: possibly-null
    Desk.cs:10: possibly-null

- name: csharp/operands-conditions-and-standard-receivers
  why: A nullable number still compares, and an extension method may stand in for a member.
  base:
    Shop.cs: |
      using System.Collections.Generic;
      public interface IShop {
        long Id();
        int Count();
        bool Check();
        List<string> Tags();
      }
      public static class More { public static void Clear<T>(this IEnumerable<T> items) {} }
    Use.cs: |
      class Use {
        void Run(IShop shop, int n) {
          var isOld = shop.Id() < 5;
          var isMany = shop.Count() > n;
          if (shop.Check()) n++;
          shop.Tags().Add("a");
          shop.Tags().Clear();
        }
      }
  head:
    Shop.cs: |
      using System.Collections.Generic;
      public interface IShop {
        string Id();
        int? Count();
        int Check();
        IEnumerable<string> Tags();
      }
      public static class More { public static void Clear<T>(this IEnumerable<T> items) {} }
  broken:
    Use.cs:3: operand-mismatch
    Use.cs:5: condition-mismatch
    Use.cs:6: receiver-mismatch

- name: csharp/setter-with-an-expression-body
  why: A setter returns nothing, whatever its expression gives.
  base:
    Boat.cs: |
      class Boat {
        int size;
        bool Store(int given) => true;
        public int Size { get => size; set => size = value; }
      }
  head:
    Boat.cs: |
      class Boat {
        int size;
        bool Store(int given) => true;
        public int Size { get => size; set => Store(value); }
      }
  broken: {}
