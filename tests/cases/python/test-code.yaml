- name: python/production-code-with-a-test-like-name
  why: Code that production code calls is rated, whatever its file is called.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    ab_test.py: |
      def bucket(user):
          return user % 2
    home.py: |
      from ab_test import bucket

      def banner(user):
          return "new" if bucket(user) else "old"
  head:
    ab_test.py: |
      def bucket(user):
          return 0
  risk: CRITICAL
  broken: {}
