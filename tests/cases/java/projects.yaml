- name: java/same-class-in-two-modules
  why: Where two modules have a class of one qualified name, each uses its own.
  files:
    a/src/app/Util.java: "package app; class Util { static void go() {} }"
    a/src/app/Main.java: "package app; class Main { void run() { Util.go(); } }"
    b/src/app/Util.java: "package app; class Util { static void go() {} }"
    b/src/app/Main.java: "package app; class Main { void run() { Util.go(); } }"
  target: a/src/app/Util.java::Util.go
  direct: [a/src/app/Main.java::Main.run]
  never: [b/src/app/Main.java::Main.run]
