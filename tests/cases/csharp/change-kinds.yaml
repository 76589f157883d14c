- name: csharp/file-scoped-namespace-and-regions
  why: The form of a namespace, regions, pragmas, and the order of usings and modifiers are cosmetic.
  base:
    Text.cs: |
      using B;
      using A;
      namespace App
      {
          static public class Text
          {
              static public int Width { get { return 1; } }
              enum Kind { One, Two }
          }
      }
  head:
    Text.cs: |
      using A;
      using B;

      namespace App;

      public static class Text
      {
          #region Sizes
      #pragma warning disable CS0001
          public static int Width
          {
              get { return 1; }
          }
          #endregion
          enum Kind { One, Two, }
      }
  changes: {}
  broken: {}

- name: csharp/kinds-of-change
  why: A condition, an accessor and a default are never cosmetic.
  base:
    K.cs: |
      class K
      {
          const int Limit = 1;
          public int Size { get; set; }
          public int Twice => Size * 2;
          void Send(int n = 1) { }
          void Trace()
          {
      #if DEBUG
              Send();
      #endif
          }
      }
  head:
    K.cs: |
      class K
      {
          const int Limit = 2;
          public int Size { get; private set; }
          public int Twice => Size + Size;
          void Send(int n = 2) { }
          void Trace()
          {
      #if !DEBUG
              Send();
      #endif
          }
      }
  changes:
    {K.cs::K.Limit: body, K.cs::K.Size: signature, K.cs::K.Twice: body, K.cs::K.Send: signature, K.cs::K.Trace: body}
  broken: {}

- name: csharp/reformatted-only
  why: Doc comments, brace style, wrapping and member order are cosmetic.
  base:
    Text.cs: |
      namespace Shop;

      public static class Text {
          public static string Slug(string title) { return title.ToLower(); }
          public static int Limit() { return 80; }
      }
    Blog.cs: |
      namespace Shop;

      public class Blog
      {
          public string Url() => Text.Slug("A") + Text.Limit();
      }
  head:
    Text.cs: |
      namespace Shop;

      /// <summary>Text helpers.</summary>
      public static class Text
      {
          public static int Limit()
          {
              return 80; // columns
          }

          /// <summary>Lower-cases a title.</summary>
          public static string Slug(
              string title)
          {
              return title.ToLower();
          }
      }
  changes: {}
  never: [Blog.cs::Blog.Url]
  broken: {}

- name: csharp/method-became-an-extension
  why: An extension method answers the same call as the instance method it replaced.
  base:
    Cart.cs: |
      namespace Shop;

      public class Cart
      {
          public int Count;

          public bool IsEmpty() => Count == 0;
      }
    Checkout.cs: |
      namespace Shop;

      public class Checkout
      {
          public bool CanPay(Cart cart) => !cart.IsEmpty();
      }
  head:
    Cart.cs: |
      namespace Shop;

      public class Cart
      {
          public int Count;
      }
    CartExtensions.cs: |
      namespace Shop;

      public static class CartExtensions
      {
          public static bool IsEmpty(this Cart cart) => cart.Count == 0;
      }
  changes: {Cart.cs::Cart.IsEmpty: removed, CartExtensions.cs::CartExtensions.IsEmpty: added}
  reaches: {Checkout.cs::Checkout.CanPay: 1}
  broken: {}
