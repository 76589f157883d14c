- name: java/log-line-added
  why: A log statement that only reads changes nothing for a caller.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    Reply.java: |
      class Reply {
          private static final Logger log = LoggerFactory.getLogger(Reply.class);
          private int sent;

          String wrap(String text) {
              return "[" + text + "]";
          }

          String home() { return wrap("home"); }
      }
  head:
    Reply.java: |
      class Reply {
          private static final Logger log = LoggerFactory.getLogger(Reply.class);
          private int sent;

          String wrap(String text) {
              log.debug("wrapping {}", text);
              return "[" + text + "]";
          }

          String home() { return wrap("home"); }
      }
  risk: LOW
  broken: {}

- name: java/log-line-that-counts
  why: The argument of the log statement increments a field.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    Reply.java: |
      class Reply {
          private static final Logger log = LoggerFactory.getLogger(Reply.class);
          private int sent;

          String wrap(String text) {
              return "[" + text + "]";
          }

          String home() { return wrap("home"); }
      }
  head:
    Reply.java: |
      class Reply {
          private static final Logger log = LoggerFactory.getLogger(Reply.class);
          private int sent;

          String wrap(String text) {
              log.debug("reply {}", ++sent);
              return "[" + text + "]";
          }

          String home() { return wrap("home"); }
      }
  risk: CRITICAL
  broken: {}
