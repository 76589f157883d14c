- name: csharp/local-renamed
  why: The member keeps its name.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    Reply.cs: |
      class Reply {
          private readonly ILogger _logger;

          public object Wrap(string text) {
              var body = text.Trim();
              return new { Text = body };
          }

          public object Home() => Wrap("home");
      }
  head:
    Reply.cs: |
      class Reply {
          private readonly ILogger _logger;

          public object Wrap(string text) {
              var trimmed = text.Trim();
              return new { Text = trimmed };
          }

          public object Home() => Wrap("home");
      }
  risk: LOW
  broken: {}

- name: csharp/local-renamed-in-an-anonymous-object
  why: The member is named after the local.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    Reply.cs: |
      class Reply {
          private readonly ILogger _logger;

          public object Wrap(string text) {
              var body = text.Trim();
              return new { body };
          }

          public object Home() => Wrap("home");
      }
  head:
    Reply.cs: |
      class Reply {
          private readonly ILogger _logger;

          public object Wrap(string text) {
              var trimmed = text.Trim();
              return new { trimmed };
          }

          public object Home() => Wrap("home");
      }
  risk: CRITICAL
  broken: {}
