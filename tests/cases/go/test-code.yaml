- name: go/production-package-named-test
  why: Only the ending _test.go keeps a file from the build.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    go.mod: |
      module m
    test/exam.go: |
      package test

      func Marks() int { return 1 }
    main.go: |
      package main

      import "m/test"

      func main() { test.Marks() }
  head:
    test/exam.go: |
      package test

      func Marks() int { return 2 }
  risk: CRITICAL
  broken: {}
