- name: csharp/handlers-behind-a-mediator
  why: Sending a request runs its handler's overload, and making a notification leads to all that handle it.
  base:
    App/App.csproj: '<Project Sdk="Microsoft.NET.Sdk" />'
    App/Usings.cs: "global using MediatR;"
    App/Messages.cs: |
      namespace App;
      public record Moor : IRequest<Slip>;
      public record Leave : IRequest<Slip>;
      public record Moored : INotification;
      public class Slip { public int Berth => 1; }
    App/Desk.cs: |
      namespace App;
      public class Desk(IMediator mediator) {
        public async Task<int> In() => (await mediator.Send(new Moor())).Berth;
        public Task Out() => mediator.Send(new Leave());
        public object Note() => new Moored();
      }
    App/Handlers.cs: |
      namespace App;
      public class Quay : IRequestHandler<Moor, Slip>, IRequestHandler<Leave, Slip>, INotificationHandler<Moored> {
        public async Task<Slip> Handle(Moor request, CancellationToken token) => null;
        public async Task<Slip> Handle(Leave request, CancellationToken token) => null;
        public Task Handle(Moored note, CancellationToken token) => null;
      }
  head:
    App/Handlers.cs: |
      namespace App;
      public class Quay : IRequestHandler<Moor, Slip>, IRequestHandler<Leave, Slip>, INotificationHandler<Moored> {
        public async Task<Slip> Handle(Moor request, CancellationToken token) => new Slip();
        public async Task<Slip> Handle(Leave request, CancellationToken token) => null;
        public Task Handle(Moored note, CancellationToken token) => Task.CompletedTask;
      }
  reaches: {App/Desk.cs::Desk.In: 1, App/Desk.cs::Desk.Note: 1}
  never: [App/Desk.cs::Desk.Out]
  broken: {}

- name: csharp/response-of-a-request-loses-a-member
  why: What `Send` gives has the type that the request names.
  base:
    Slip.cs: "public class Slip { public int Berth => 1; }"
    Desk.cs: |
      using MediatR;
      public record Moor : IRequest<Slip>;
      public class Desk(ISender sender) { public async Task<int> In() => (await sender.Send(new Moor())).Berth; }
  head:
    Slip.cs: "public class Slip { }"
  broken:
    Desk.cs:3: missing-member

- name: csharp/entity-property-renamed-under-queries-and-mappings
  why: Rows keep their type through a query, and mappings name properties. A migration describes the past.
  base:
    Boat.cs: "public class Boat { public int Id { get; set; } public string Berth { get; set; } public Club Club { get; set; } }"
    Harbour.cs: |
      using System.ComponentModel.DataAnnotations.Schema;
      using Microsoft.EntityFrameworkCore;
      using Microsoft.EntityFrameworkCore.Metadata.Builders;
      public class Club { [InverseProperty("Club")] public List<Boat> Boats { get; set; } }
      public class Harbour : DbContext { public DbSet<Boat> Boats { get; set; } }
      public class Mapping : IEntityTypeConfiguration<Boat> {
        public void Configure(EntityTypeBuilder<Boat> builder) {
          builder.Property(b => b.Berth).HasMaxLength(9);
          builder.HasIndex("Berth");
          builder.Property<int>("Shadow");
        }
      }
      public class Desk(Harbour db) {
        async Task<string> One() => (await db.Boats.AsNoTracking().Where(b => b.Id > 1).FirstOrDefaultAsync()).Berth;
        object Deep() => db.Set<Club>().Include(c => c.Boats).ThenInclude(b => b.Club);
        object Named() => db.Set<Club>().Include("Boats.Club");
        async Task Rest() { db.Boats.Add(new Boat()); db.Database.Migrate(); await db.SaveChangesAsync(); }
      }
    Migrations/First.cs: |
      using Microsoft.EntityFrameworkCore;
      class First { void Build(ModelBuilder model) { model.Entity<Boat>().Property("Berth"); } }
  head:
    Boat.cs: "public class Boat { public int Id { get; set; } public string Mooring { get; set; } public Club Home { get; set; } }"
  broken:
    Harbour.cs:4: stale-string
    Harbour.cs:8: missing-member
    Harbour.cs:14: missing-member
    Harbour.cs:15: missing-member
  suspect:
    Harbour.cs:9: stale-string
    Harbour.cs:16: stale-string

- name: csharp/classes-that-the-host-creates-and-runs
  why: Registering a service, middleware or a worker depends on what the host calls, and an action on its view.
  base:
    Web/Web.csproj: '<Project Sdk="Microsoft.NET.Sdk.Web" />'
    Web/Setup.cs: |
      class Setup {
        void Scoped(WebApplicationBuilder builder) { builder.Services.AddScoped<ITill, Till>(); }
        void Made(IServiceCollection services) { services.AddSingleton<ITill>(_ => null); }
        void Pipe(WebApplication app) { app.UseMiddleware<Stamp>(); }
        void Work(IServiceCollection services) { services.AddHostedService<Sweep>(); }
      }
      interface ITill {}
      class HomeController : Microsoft.AspNetCore.Mvc.Controller { public object Index() => View(); }
    Web/Parts.cs: |
      class Till : ITill { public Till() { } }
      class Stamp { public Task InvokeAsync(HttpContext context) => null; }
      class Sweep : BackgroundService { protected override Task ExecuteAsync(CancellationToken token) => null; }
    Web/Views/Home/Index.cshtml: "<p>a</p>"
  head:
    Web/Parts.cs: |
      class Till : ITill { public Till() { GetType(); } }
      class Stamp { public Task InvokeAsync(HttpContext context) => Task.CompletedTask; }
      class Sweep : BackgroundService { protected override Task ExecuteAsync(CancellationToken token) => Task.CompletedTask; }
    Web/Views/Home/Index.cshtml: "<p>b</p>"
  reaches:
    Web/Setup.cs::Setup.Scoped: 1
    Web/Setup.cs::Setup.Pipe: 1
    Web/Setup.cs::Setup.Work: 1
    Web/Parts.cs::Sweep: 1
    Web/Setup.cs::HomeController.Index: 1
  never: [Web/Setup.cs::Setup.Made]
  broken: {}

- name: csharp/controller-loses-a-helper
  why: A controller's inherited members are known, so a call of the lost helper is broken, and theirs are not.
  base:
    Base.cs: |
      using Microsoft.AspNetCore.Mvc;
      public class ShopController : ControllerBase { protected int Tenant() => 1; }
    Boats.cs: |
      public class BoatsController : ShopController { public object Get() => Ok(Tenant()); }
    Settings.cs: "public class Settings { public int Limit { get; set; } }"
    Reader.cs: |
      using Microsoft.Extensions.Options;
      public class Reader(IOptions<Settings> options) { int Limit() => options.Value.Limit; }
  head:
    Base.cs: |
      using Microsoft.AspNetCore.Mvc;
      public class ShopController : ControllerBase {
        public object Check() => !ModelState.IsValid ? BadRequest(User.Identity) : RedirectToAction("Get", new { });
      }
    Settings.cs: "public class Settings { }"
  broken:
    Boats.cs:1: missing-name
    Reader.cs:2: missing-member

- name: csharp/frameworks-used-in-new-code
  why: What the stubs leave out, and the overloads that they fold together, raise nothing.
  base:
    Web/Web.csproj: '<Project Sdk="Microsoft.NET.Sdk.Web" />'
    Web/Boat.cs: "public class Boat { public int Id { get; set; } public List<Boat> Tenders { get; set; } }"
  head:
    Web/All.cs: |
      using MediatR;
      using Microsoft.AspNetCore.Mvc;
      using Microsoft.EntityFrameworkCore;
      public class Db(DbContextOptions<Db> options) : DbContext(options) {
        public DbSet<Boat> Boats => Set<Boat>();
        protected override void OnModelCreating(ModelBuilder model) => model.Entity<Boat>(boat => {
          boat.HasKey("Id", "Shadow"); boat.Property(typeof(int), "Rank"); boat.HasMany(b => b.Tenders).WithOne();
        });
        public override Task<int> SaveChangesAsync(CancellationToken token = default) => base.SaveChangesAsync(token);
      }
      public record All : IRequest<List<Boat>>;
      public class Finder(Db db) : IRequestHandler<All, List<Boat>> {
        public async Task<List<Boat>> Handle(All request, CancellationToken token) {
          int id = (await db.Boats.FirstAsync(token)).Id;
          db.Boats.Local.Clear(); db.ChangeTracker.Clear(); await db.Boats.ExecuteDeleteAsync(token);
          return await db.Boats.Include(b => b.Tenders).ToListAsync(cancellationToken: token);
        }
      }
      public class BoatsController(IMediator mediator) : Controller {
        public async Task<IActionResult> Get() => Ok(await mediator.Send(new All(), HttpContext.RequestAborted));
        public IActionResult Page() { ViewBag.Title = "a"; return View("Missing", new Boat()); }
      }
      public class Sweep(IServiceProvider services) : BackgroundService {
        protected override Task ExecuteAsync(CancellationToken token) =>
          services.CreateScope().ServiceProvider.GetRequiredService<Db>().SaveChangesAsync(token);
      }
  broken: {}

- name: csharp/services-lose-their-registrations
  why: A controller and a registered class still need them.
  base:
    A.csproj: |
      <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>
    Setup.cs: |
      namespace A;
      public static class Setup {
        public static void AddShop(this IServiceCollection services) {
          services.AddSingleton<Clock>();
          services.AddScoped<IStock, Stock>();
          services.AddScoped<Orders>();
        }
      }
    Orders.cs: |
      namespace A;
      public class Clock {}
      public interface IStock {}
      public class Stock : IStock {}
      public class Orders(Clock clock) {}
    StockController.cs: |
      using Microsoft.AspNetCore.Mvc;
      namespace A;
      public class StockController(IStock stock) : Controller {}
  head:
    Setup.cs: "namespace A;\npublic static class Setup {\n  public static void AddShop(this IServiceCollection services) {\n\
      \    \n    \n    services.AddScoped<Orders>();\n  }\n}\n"
  broken: {}
  suspect:
    Setup.cs:6: missing-provider
    StockController.cs:3: missing-provider

- name: csharp/services-registered-in-other-forms
  why: A factory and `typeof` register a type too.
  base:
    A.csproj: |
      <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>
    Setup.cs: |
      namespace A;
      public static class Setup {
        public static void AddShop(this IServiceCollection services) {
          services.AddSingleton<Clock>();
          services.AddScoped<IStock, Stock>();
          services.AddScoped<Orders>();
        }
      }
    Orders.cs: |
      namespace A;
      public class Clock {}
      public interface IStock {}
      public class Stock : IStock {}
      public class Orders(Clock clock) {}
    StockController.cs: |
      using Microsoft.AspNetCore.Mvc;
      namespace A;
      public class StockController(IStock stock) : Controller {}
  head:
    Setup.cs: |
      namespace A;
      public static class Setup {
        public static void AddShop(this IServiceCollection services) {
          services.AddSingleton(_ => new Clock());
          services.AddScoped(typeof(IStock), typeof(Stock));
          services.AddScoped<Orders>();
        }
      }
  broken: {}

- name: csharp/registration-replaced-by-a-scan
  why: A scan may register any type.
  base:
    A.csproj: |
      <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>
    Program.cs: |
      using A;
      var builder = WebApplication.CreateBuilder(args);
      builder.Services.AddScoped<IStock, Stock>();
    Stock.cs: |
      namespace A;
      public interface IStock {}
      public class Stock : IStock {}
    StockController.cs: |
      using Microsoft.AspNetCore.Mvc;
      namespace A;
      public class StockController(IStock stock) : Controller {}
  head:
    Program.cs: |
      using A;
      var builder = WebApplication.CreateBuilder(args);
      builder.Services.Scan(s => s.FromEntryAssembly().AddClasses().AsMatchingInterface());
  broken: {}

- name: csharp/extension-of-a-query-after-where
  why: A query is still a query after `Where`, so it takes the extension for queries and not the one for lists.
  files:
    Rows.cs: |
      using System.Collections.Generic;
      using System.Linq;
      class Person { public string Name; }
      class Recent { }
      static class Lists { public static IEnumerable<Recent> Allowed(this IEnumerable<Recent> rows) => rows; }
      static class Queries { public static IQueryable<Person> Allowed(this IQueryable<Person> rows) => rows; }
      class Desk {
          object Names(IQueryable<Person> people) => people.Where(each => true).Allowed().Select(each => each.Name);
      }
  target: Rows.cs::Queries.Allowed
  direct: [Rows.cs::Desk.Names]
