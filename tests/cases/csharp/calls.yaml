- name: csharp/record-gains-a-parameter
  why: A record's parameters are its constructor, which a derived record calls too.
  base:
    Order.cs: "public record Order(string Sku);"
    Use.cs: |
      record Rush(string Sku) : Order(Sku);
      class Use
      {
          Order Make() => new("a");
          Order Copy(Order order) => order with { Sku = "b" };
      }
  head:
    Order.cs: "public record Order(string Sku, int Count);"
  changes: {Order.cs::Order: signature}
  broken:
    Use.cs:1: argument-mismatch
    Use.cs:4: argument-mismatch

- name: csharp/parameter-added
  why: A call through a typed field in another namespace is one argument short.
  base:
    Pricing.cs: |
      namespace Shop.Billing;

      public class Pricing
      {
          public int Price(int item) => item;
      }
    Cart.cs: |
      using Shop.Billing;

      namespace Shop;

      public class Cart
      {
          private readonly Pricing _pricing = new Pricing();

          public int Total()
          {
              return _pricing.Price(10);
          }
      }
  head:
    Pricing.cs: |
      namespace Shop.Billing;

      public class Pricing
      {
          public int Price(int item, int tax) => item + tax;
      }
  changes: {Pricing.cs::Pricing.Price: signature}
  reaches: {Cart.cs::Cart.Total: 1}
  broken:
    Cart.cs:11: argument-mismatch

- name: csharp/named-argument-renamed
  why: Renaming a parameter breaks the caller that names it and not the one that passes it by position.
  base:
    Net.cs: |
      namespace Shop;

      public static class Net
      {
          public static string Connect(string host, int timeout) => host + timeout;
      }
    Client.cs: |
      namespace Shop;

      public class Client
      {
          public string ByName()
          {
              return Net.Connect("db", timeout: 1);
          }

          public string ByPosition()
          {
              return Net.Connect("db", 1);
          }
      }
  head:
    Net.cs: |
      namespace Shop;

      public static class Net
      {
          public static string Connect(string host, int seconds) => host + seconds;
      }
  changes: {Net.cs::Net.Connect: signature}
  reaches: {Client.cs::Client.ByName: 1, Client.cs::Client.ByPosition: 1}
  broken:
    Client.cs:7: argument-mismatch

- name: csharp/params-array-against-type-parameter
  why: An array fills a params list whole, and any other value goes to the generic overload.
  files:
    Log.cs: |
      class Log
      {
          public void Write<T>(string text, T value) { }
          public void Write(string text, params object[] values) { }
      }
    Use.cs: |
      class Use
      {
          void Whole(Log log, object[] all) => log.Write("", all);
          void Many(Log log) => log.Write("", 1, 2);
          void One(Log log) => log.Write("", 1);
      }
  target: Log.cs::Log.Write(string,object[])
  direct: [Use.cs::Use.Whole, Use.cs::Use.Many]
  never: [Use.cs::Use.One]
