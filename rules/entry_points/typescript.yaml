# Where processes start in TypeScript and JavaScript. docs/extending.md explains the keys.
- {at: function, kind: main, names: [main]}
# AWS Lambda, Netlify
- {at: function, kind: task, names: [handler, lambdaHandler]}
# Next.js, SvelteKit, Astro
- {at: function, kind: route, names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, getServerSideProps]}
# Express, Fastify, Koa, Hono, Restify
- {at: call, kind: route, names: [get, post, put, patch, delete, del, head, options, all], label: path}
- {at: call, kind: route, names: [get, post, put, patch, delete, all], receivers: [route]}
- {at: call, kind: route, names: [createServer]}
# tRPC
- {at: call, kind: route, names: [query, mutation, subscription], receivers: [procedure, input, output]}
# NestJS, routing-controllers, TypeGraphQL
- {at: decorator, kind: route, names: [Get, Post, Put, Patch, Delete, Head, Options, All, Query, Mutation]}
- {at: decorator, kind: task, names: [Cron, Interval, Process, OnEvent, EventPattern, MessagePattern]}
# Commander, CAC, yargs
- at: call
  kind: command
  names: [action]
  receivers: [program, command, option, argument, arguments, description]
  named_by: [command, Command]
- {at: call, kind: command, names: [command], receivers: [yargs, command, cli], label: text}
# node-cron, node-schedule, Bull, BullMQ, Agenda
- {at: call, kind: task, names: [schedule, scheduleJob], receivers: [cron, schedule]}
- {at: call, kind: task, names: [process], receivers: [queue]}
- {at: call, kind: task, names: [Worker, CronJob], label: text}
- {at: call, kind: task, names: [define], receivers: [agenda], label: text}
