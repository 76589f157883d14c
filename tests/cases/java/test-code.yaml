- name: java/production-package-named-test
  why: A package under src/main is built whatever it is called.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    src/main/java/app/test/Exam.java: |
      package app.test;
      public class Exam { public static int marks() { return 1; } }
    src/main/java/app/School.java: |
      package app;
      import app.test.Exam;
      class School { int grade() { return Exam.marks(); } }
  head:
    src/main/java/app/test/Exam.java: |
      package app.test;
      public class Exam { public static int marks() { return 2; } }
  risk: CRITICAL
  broken: {}
