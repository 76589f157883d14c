# Where processes start in Java. docs/extending.md explains the keys.
- {at: function, kind: main, names: [main]}
# Spring, JAX-RS, Micronaut
- at: decorator
  kind: route
  names: [RequestMapping, GetMapping, PostMapping, PutMapping, PatchMapping, DeleteMapping, MessageMapping,
          QueryMapping, MutationMapping, GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Get, Post, Put, Patch, Delete]
# Servlets
- {at: method, kind: route, names: [doGet, doPost, doPut, doPatch, doDelete, doHead, service], receivers: [Servlet]}
# Javalin, Spark, Helidon, the JDK's HTTP server
- at: call
  kind: route
  names: [get, post, put, patch, delete]
  receivers: [app, router, routing, rules, javalin, Spark, server]
  label: path
- {at: call, kind: route, names: [createContext], label: path}
# picocli, Spring Shell, Spring Boot's runners
- {at: decorator, kind: command, names: [Command, ShellMethod]}
- {at: method, kind: command, names: [run], receivers: [CommandLineRunner, ApplicationRunner, QuarkusApplication]}
# Schedulers, message listeners, Quartz, AWS Lambda
- {at: decorator, kind: task, names: [Scheduled, Schedule, KafkaListener, RabbitListener, JmsListener, SqsListener, Incoming]}
- {at: method, kind: task, names: [execute, executeInternal], receivers: [Job, QuartzJobBean, Tasklet]}
- {at: method, kind: task, names: [handleRequest], receivers: [RequestHandler, RequestStreamHandler]}
