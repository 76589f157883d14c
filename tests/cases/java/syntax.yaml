- name: java/syntax-error-hides-only-its-own-file
  why: A file that cannot be read may hold the class that it spells, and no other of its package.
  base:
    a/Money.java: "package a; class Money {}"
    a/Torn.java: "package a; class Torn { void go() {} }"
    a/Use.java: |
      package a;
      class Use {
          Money money;
          void run(Torn torn) { torn.go(); }
      }
  head:
    a/Money.java: null
    a/Torn.java: "package a; class Torn ( { void go( {"
  changes: {a/Money.java::Money: removed}
  broken:
    a/Use.java:3: missing-name
