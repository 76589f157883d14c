- name: csharp/method-returns-a-task
  why: A task is no bool and has no members of its result. Dropped, it still runs.
  base:
    Auth.cs: |
      using System.Threading.Tasks;
      public class User { public string Name { get; set; } }
      public class Auth {
        public bool Check() { return true; }
        public User Find() { return null; }
        public void Log() { }
        public async Task Flush() { }
      }
    Door.cs: |
      public class Door {
        int Tested(Auth auth) { if (!auth.Check()) return 0; return 1; }
        bool Compared(Auth auth) { return auth.Find() == null; }
        string Member(Auth auth) { var user = auth.Find(); return user.Name; }
        void Dropped(Auth auth) { auth.Log(); }
        async void Awaited(Auth auth) { await auth.Flush(); }
        void OnPurpose(Auth auth) { _ = auth.Check(); }
      }
  head:
    Auth.cs: |
      using System.Threading.Tasks;
      public class User { public string Name { get; set; } }
      public class Auth {
        public async Task<bool> Check() { return true; }
        public async Task<User> Find() { return null; }
        public async Task Log() { }
        public void Flush() { }
      }
  broken:
    Door.cs:2: missing-await
    Door.cs:3: missing-await
    Door.cs:4: missing-await
    Door.cs:6: unsupported-operation
  suspect:
    Door.cs:5: dropped-promise
