- name: python/fault-at-base-hidden-by-syntax-error
  why: Mending a syntax error does not make an old fault new.
  base:
    a.py: |
      import lib
      def g(:
          return 1
      def h(): return lib.f()
    lib.py: |
      def f(x): pass
  head:
    a.py: |
      import lib
      def g():
          return 1
      def h(): return lib.f()
  changes: {}
  broken: {}
