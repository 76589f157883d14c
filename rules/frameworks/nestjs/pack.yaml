name: NestJS
language: typescript
imports: ["@nestjs"]
---
closed:
  - types:
      - "@nestjs/common.On*"
      - "@nestjs/common.BeforeApplicationShutdown"
      - "@nestjs/common.CanActivate"
      - "@nestjs/common.Nest*"
      - "@nestjs/common.PipeTransform"
      - "@nestjs/common.ExceptionFilter"
decorators:
  - {names: ["@nestjs/*.*"], keep: [signature, members]}
hooks:
  - classes: ["@nestjs/common.*", "@nestjs/graphql.Resolver", "@nestjs/websockets.WebSocketGateway"]
    members: [onModule*, onApplication*, beforeApplicationShutdown]
  - {bases: ["@nestjs/common.*"], overrides: true}
  - {classes: ["@nestjs/common.Injectable"], members: [canActivate, intercept]}
  - {classes: ["@nestjs/common.Catch"], members: [catch]}
  - {classes: ["@nestjs/websockets.WebSocketGateway"], members: [afterInit, handleConnection, handleDisconnect]}
events:
  - handlers: [{decorated: ["@nestjs/event-emitter.OnEvent"], key: [argument.0]}]
    publishers: [{calls: ["@nestjs/event-emitter.EventEmitter2.emit*"], key: [argument.0]}]
  - handlers:
      - {decorated: ["@nestjs/cqrs.CommandHandler", "@nestjs/cqrs.QueryHandler"], key: [argument.0], handler: [itself.execute]}
      - {decorated: ["@nestjs/cqrs.EventsHandler"], key: [argument.0], handler: [itself.handle]}
    publishers: [{calls: ["@nestjs/cqrs.*Bus.execute", "@nestjs/cqrs.EventBus.publish"], key: [argument.0]}]
    by_type: true
entry_points:
  - {kind: route, decorated: ["@nestjs/websockets.SubscribeMessage", "@nestjs/graphql.Subscription"]}
  - {kind: task, decorated: ["@nestjs/schedule.Timeout"]}
