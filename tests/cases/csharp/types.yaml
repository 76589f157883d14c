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
