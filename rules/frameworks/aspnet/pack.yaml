name: ASP.NET Core
language: csharp
imports: [Microsoft.AspNetCore, Microsoft.Extensions.Hosting, Microsoft.Extensions.DependencyInjection,
          Microsoft.Extensions.Options]
# A web project imports these implicitly.
methods: [AddScoped, AddSingleton, AddTransient, AddHttpClient, Scan, RegisterType, RegisterAssemblyTypes]
---
closed:
  - types: [Microsoft.AspNetCore.Mvc.ControllerBase, Microsoft.AspNetCore.Mvc.Controller, Microsoft.AspNetCore.Mvc.RazorPages.PageModel]
    unlisted: [HttpContext, Request, Response, RouteData, ModelState, ControllerContext, PageContext, MetadataProvider,
               ModelBinderFactory, ObjectValidator, ProblemDetailsFactory, Url, User, Empty, ViewBag, ViewData, TempData,
               StatusCode, Content, NoContent, Ok, Redirect*, LocalRedirect*, File, PhysicalFile, Unauthorized, NotFound,
               BadRequest, UnprocessableEntity, Conflict, Problem, ValidationProblem, Created*, Accepted*, Challenge, Forbid,
               SignIn, SignOut, TryUpdateModelAsync, TryValidateModel, Json, Page, Partial, ViewComponent, OnActionExecut*,
               OnPageHandler*]
  - types: [Microsoft.Extensions.Hosting.IHosted*Service, Microsoft.Extensions.Hosting.BackgroundService]
    unlisted: [Start*Async, Stop*Async, ExecuteAsync, ExecuteTask]
  - {types: [Microsoft.AspNetCore.Http.IMiddleware, Microsoft.AspNetCore.Http.IEndpointFilter], unlisted: [InvokeAsync]}
  - {types: [Microsoft.AspNetCore.Mvc.Filters.*], unlisted: [On*, Order]}

activates:
  - calls:
      - Microsoft.Extensions.DependencyInjection.ServiceCollectionExtensions.AddScoped
      - Microsoft.Extensions.DependencyInjection.ServiceCollectionExtensions.AddSingleton
      - Microsoft.Extensions.DependencyInjection.ServiceCollectionExtensions.AddTransient
      - Microsoft.Extensions.DependencyInjection.Extensions.ServiceCollectionDescriptorExtensions.TryAdd*
    factory: true
  - calls:
      - Microsoft.Extensions.DependencyInjection.ServiceCollectionExtensions.AddKeyed*
      - Microsoft.Extensions.DependencyInjection.ServiceCollectionExtensions.AddHttpClient
  - calls: [Microsoft.Extensions.DependencyInjection.ServiceCollectionExtensions.AddHostedService]
    members: [StartAsync, StopAsync, ExecuteAsync]
    factory: true
  - {calls: [Microsoft.AspNetCore.Builder.UseMiddlewareExtensions.UseMiddleware], members: [Invoke, InvokeAsync]}
  - calls: [Microsoft.AspNetCore.Hosting.WebHostBuilderExtensions.UseStartup]
    members: [ConfigureServices, ConfigureContainer, Configure]

registrations:
  - methods: [Add*Scoped, Add*Singleton, AddTransient, AddKeyedTransient, AddHttpClient, AddRefitClient, AddGrpcClient, AddDbContext*,
              TryAdd*, Scoped, Singleton, Transient, Register*, As]
    scans: [Scan, RegisterAssemblyTypes, GetTypes, GetExportedTypes, AsImplementedInterfaces]
    bases: [Microsoft.AspNetCore.Mvc.ControllerBase, Microsoft.AspNetCore.Mvc.RazorPages.PageModel, Microsoft.AspNetCore.Mvc.ViewComponent,
            Microsoft.Extensions.Hosting.IHostedService]
    creates: [AddScoped, AddSingleton, AddTransient]

hooks:
  - {bases: [Microsoft.Extensions.Hosting.IHostedService], members: [Start*Async, Stop*Async, ExecuteAsync]}
  - bases: [Microsoft.AspNetCore.Http.IMiddleware, Microsoft.AspNetCore.Http.IEndpointFilter, Microsoft.AspNetCore.Mvc.ViewComponent]
    members: [Invoke, InvokeAsync]
  - bases: [Microsoft.AspNetCore.Mvc.Filters.*, Microsoft.AspNetCore.Mvc.Controller, Microsoft.AspNetCore.Mvc.RazorPages.PageModel]
    members: [OnActionExecut*, OnResultExecut*, OnPageHandler*, OnException*, OnAuthorization*]
  - bases: [Microsoft.AspNetCore.Components.ComponentBase]
    members: [OnInitialized*, OnParametersSet*, OnAfterRender*, SetParametersAsync, ShouldRender, BuildRenderTree]

entry_points:
  # The handlers without a name of their own are in rules/entry_points/csharp.yaml.
  - {kind: route, bases: [Microsoft.AspNetCore.Mvc.RazorPages.PageModel], members: [OnGet*, OnPost*, OnPut*, OnDelete*]}

views:
  - calls: [Microsoft.AspNetCore.Mvc.Controller.View, Microsoft.AspNetCore.Mvc.Controller.PartialView]
    by_method: true
    endings: [Controller, Async]
    paths: ["Views/{class}/{name}.cshtml", "Views/Shared/{name}.cshtml", "{name}"]
