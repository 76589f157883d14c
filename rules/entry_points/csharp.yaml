# Where processes start in C#. docs/extending.md explains the keys. A file's top-level statements count as `Main`.
- {at: function, kind: main, names: [Main]}
# ASP.NET Core: attribute routes, minimal APIs, controllers (`*` is any public method), Razor pages, FastEndpoints
- {at: decorator, kind: route, names: [HttpGet, HttpPost, HttpPut, HttpPatch, HttpDelete, HttpHead, HttpOptions, Route]}
- {at: call, kind: route, names: [MapGet, MapPost, MapPut, MapPatch, MapDelete, MapMethods], label: text}
- {at: method, kind: route, names: ["*"], receivers: [Controller, ControllerBase, Hub]}
- {at: method, kind: route, names: [OnGet, OnGetAsync, OnPost, OnPostAsync], receivers: [PageModel]}
- {at: method, kind: route, names: [HandleAsync], receivers: [Endpoint, EndpointWithoutRequest]}
# System.CommandLine, Spectre.Console, Cocona
- {at: call, kind: command, names: [SetHandler, SetAction]}
- {at: method, kind: command, names: [Execute, ExecuteAsync], receivers: [Command]}
- {at: decorator, kind: command, names: [Command]}
# Hosted services, Azure Functions, AWS Lambda, Quartz, MassTransit
- {at: method, kind: task, names: [ExecuteAsync, StartAsync], receivers: [BackgroundService, IHostedService]}
- {at: decorator, kind: task, names: [Function, FunctionName, LambdaFunction]}
- {at: method, kind: task, names: [Execute, Consume], receivers: [IJob, IConsumer]}
