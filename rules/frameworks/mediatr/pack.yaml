name: MediatR
language: csharp
imports: [MediatR]
words: [IRequestHandler, IStreamRequestHandler, INotificationHandler]
---
closed:
  - types: [MediatR.I*Request, MediatR.INotification, MediatR.I*Handler]
  - {types: [MediatR.IPipelineBehavior], unlisted: [Handle]}

events:
  - by_type: true
    handlers:
      - bases: [MediatR.IRequestHandler, MediatR.IStreamRequestHandler, MediatR.INotificationHandler]
        key: [base.0]
        handler: [itself.Handle]
    publishers:
      - {calls: [MediatR.ISender.Send, MediatR.ISender.CreateStream, MediatR.IPublisher.Publish], key: [argument.0]}
      # A domain event is made in one place and published in another, from a list of all kinds.
      - {calls: [MediatR.INotification], key: [result]}

hooks:
  - {bases: [MediatR.I*Handler, MediatR.IPipelineBehavior], members: [Handle]}
