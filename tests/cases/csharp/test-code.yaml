- name: csharp/production-code-in-a-folder-named-load-test
  why: A controller uses the class, so it is rated.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    LoadTest/Plan.cs: |
      namespace App.LoadTest;
      public class Plan { public static int Users() { return 1; } }
    LoadTestController.cs: |
      using App.LoadTest;
      namespace App;
      public class LoadTestController { public int Get() { return Plan.Users(); } }
  head:
    LoadTest/Plan.cs: |
      namespace App.LoadTest;
      public class Plan { public static int Users() { return 2; } }
  risk: CRITICAL
  broken: {}
