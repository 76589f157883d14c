- name: kotlin/top-level-function-renamed
  why: Kotlin loses the import and the name, and Java the method of the file's class.
  base:
    shop/price-list.kt: |
      package shop
      fun rate() = 1
      fun keep() = 2
    shop/Near.kt: |
      package shop
      fun near() = rate()
    app/Far.kt: |
      package app
      import shop.rate
      fun far() = rate()
    app/Till.java: |
      package app;
      class Till {
        int due() { return shop.Price_listKt.rate(); }
      }
  head:
    shop/price-list.kt: |
      package shop
      fun levy() = 1
      fun keep() = 2
  broken:
    shop/Near.kt:2: missing-name
    app/Far.kt:2: missing-name
    app/Till.java:3: missing-member

- name: kotlin/file-renamed-under-java-callers
  why: Kotlin does not notice the name of a file. Java's class is named after it.
  base:
    shop/Prices.kt: |
      package shop
      fun rate() = 1
    shop/Near.kt: |
      package shop
      fun near() = rate()
    app/Till.java: |
      package app;
      import shop.PricesKt;
      class Till { int due() { return PricesKt.rate(); } }
  head:
    shop/Prices.kt: null
    shop/Rates.kt: |
      package shop
      fun rate() = 1
  broken:
    app/Till.java:2: missing-name

- name: kotlin/file-renamed-behind-a-jvm-name
  why: The annotations keep both of Java's names.
  base:
    shop/Prices.kt: |
      package shop
      fun rate() = 1
    app/Till.java: |
      package app;
      import shop.PricesKt;
      class Till { int due() { return PricesKt.rate(); } }
  head:
    shop/Prices.kt: null
    shop/Rates.kt: |
      @file:JvmName("PricesKt")
      package shop
      @JvmName("rate")
      fun levy() = 1
  broken: {}

- name: kotlin/jvm-annotations-dropped
  why: Only Java needs them.
  base:
    Cart.kt: |
      class Cart {
          @JvmField val size = 0
          @JvmOverloads fun add(name: String, count: Int = 1) {}
          companion object {
              @JvmStatic fun empty() = Cart()
          }
      }
      object Shop {
          @JvmStatic fun open() {}
          @JvmStatic fun start() = open()
      }
    Use.kt: |
      fun use() = Cart.empty().apply { add("a"); Shop.open() }.size
    Till.java: |
      class Till {
        void use(Cart c) {
          int n = c.size;
          c.add("a");
          Cart.empty();
          Shop.open();
          Shop.INSTANCE.start();
        }
      }
  head:
    Cart.kt: |
      class Cart {
          val size = 0
          fun add(name: String, count: Int = 1) {}
          companion object {
              fun empty() = Cart()
          }
      }
      object Shop {
          fun open() {}
          @JvmStatic fun start() = open()
      }
  broken:
    Till.java:3: missing-member
    Till.java:4: argument-mismatch
    Till.java:5: missing-member
    Till.java:6: static-mismatch

- name: kotlin/java-class-converted-to-kotlin
  why: Its callers in both languages still compile.
  base:
    shop/Cart.java: |
      package shop;
      public class Cart {
        public static final int MAX = 3;
        public Cart(int total) {}
        public int getTotal() { return 1; }
        public void setTotal(int total) {}
        public static Cart empty() { return new Cart(0); }
      }
    app/Till.java: |
      package app;
      import shop.Cart;
      class Till { int due() { new Cart(1).setTotal(Cart.MAX); return Cart.empty().getTotal(); } }
    app/Use.kt: |
      package app
      import shop.Cart
      fun use() { Cart.empty().total = Cart.MAX }
  head:
    shop/Cart.java: null
    shop/Cart.kt: |
      package shop
      class Cart(var total: Int) {
          companion object {
              const val MAX = 3
              @JvmStatic fun empty() = Cart(0)
          }
      }
  broken: {}

- name: kotlin/member-becomes-an-extension
  why: Only the file that does not import it loses it.
  base:
    shop/Cart.kt: |
      package shop
      class Cart {
          fun total() = 1
      }
    shop/Near.kt: |
      package shop
      fun near(c: Cart) = c.total()
    app/Far.kt: |
      package app
      import shop.Cart
      fun far(c: Cart) = c.total()
  head:
    shop/Cart.kt: |
      package shop
      class Cart
      fun Cart.total() = 1
  broken:
    app/Far.kt:3: missing-member

- name: kotlin/setter-lost
  why: Kotlin writes a Java setter as a property, and Java a Kotlin property by its setter.
  base:
    Bill.java: |
      class Bill {
        int getDue() { return 1; }
        void setDue(int due) {}
      }
    Cart.kt: |
      class Cart(var total: Int)
    Use.kt: |
      fun use(b: Bill, c: Cart) {
          println(b.due + c.total)
          b.due = 1
          c.total = 1
      }
    Till.java: |
      class Till {
        void use(Cart c) { c.setTotal(c.getTotal()); }
      }
  head:
    Bill.java: |
      class Bill {
        int getDue() { return 1; }
      }
    Cart.kt: |
      class Cart(val total: Int)
  broken:
    Use.kt:3: missing-member
    Use.kt:4: not-writable
    Till.java:2: missing-member

- name: kotlin/outside-wildcard-hides-no-rename
  why: The import may bring new extensions, but the base shows what this call meant.
  base:
    Cart.kt: |
      class Cart { fun subtotal() = 1 }
    Use.kt: |
      import org.example.extras.*
      fun use(c: Cart) = c.subtotal()
      fun more(c: Cart) = 1
  head:
    Cart.kt: |
      class Cart { fun netTotal() = 1 }
    Use.kt: |
      import org.example.extras.*
      fun use(c: Cart) = c.subtotal()
      fun more(c: Cart) = c.prettyPrint()
  broken:
    Use.kt:2: missing-member

- name: kotlin/own-function-gives-way-to-the-standard-one
  why: The standard library supplies both names.
  base:
    Util.kt: |
      fun check(holds: Boolean) {}
      fun <T> List<T>.lastOrNull(): T? = null
      fun keep() = 1
    Use.kt: |
      fun use(all: List<Int>) { check(all.lastOrNull() == null) }
  head:
    Util.kt: |
      fun keep() = 1
  broken: {}

- name: kotlin/function-hidden-by-deprecation
  why: It stays for compiled callers only.
  base:
    Api.kt: |
      fun load(id: Int) = 1
    Use.kt: |
      fun use() = load(1)
  head:
    Api.kt: |
      @Deprecated("old", level = DeprecationLevel.HIDDEN)
      fun load(id: Int) = 1
      fun load(id: Int, fresh: Boolean) = 2
  broken:
    Use.kt:1: argument-mismatch
