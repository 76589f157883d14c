- name: kotlin/import-swapped-for-a-namesake
  why: Only the import changes, and with it what the call means.
  base:
    a/Rate.kt: |
      package a
      fun Int.rate() = 1
    b/Rate.kt: |
      package b
      fun Int.rate(year: Int) = 2
    Use.kt: |
      import a.rate
      fun use() = 3.rate()
  head:
    Use.kt: |
      import b.rate
      fun use() = 3.rate()
  broken:
    Use.kt:2: argument-mismatch

- name: kotlin/package-named-like-an-extension
  why: '`shop.size` is a package, though `shop` has a property of that name.'
  base:
    shop/Cart.kt: |
      package shop
      val String.size get() = 1
    shop/size/Size.kt: |
      package shop.size
      class Size
    Use.kt: |
      import shop.size.Size
      fun use() = Size()
  head:
    shop/size/Size.kt: |
      package shop.size
      class Extent
  broken:
    Use.kt:1: missing-name

- name: kotlin/import-dropped
  why: An extension of another package needs its import.
  base:
    post/Post.kt: |
      package post
      class Parcel
      fun Parcel.postage() = 1
    Use.kt: |
      import post.Parcel
      import post.postage
      fun use(parcel: Parcel) = parcel.postage()
  head:
    Use.kt: |
      import post.Parcel
      fun use(parcel: Parcel) = parcel.postage()
  broken:
    Use.kt:2: missing-member
