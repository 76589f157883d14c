name: Celery
language: python
imports: [celery]
files: '(^|/)celery_?config\.py$'
---
# A task is an object that is called like its function. Its base class may take other arguments, so nothing is proved.
decorators:
  - {names: &task [celery.shared_task, celery.Celery.task, celery.current_app.task], makes: celery.Task}
  - {names: *task, given: [bind], fills: 1}

deferred_calls:
  - {calls: [celery.Task.delay, celery.Task.delay_on_commit, celery.Task.si], function: [receiver]}
  - calls: [celery.Task.apply, celery.Task.apply_async, celery.Task.apply_async_on_commit]
    function: [receiver]
    arguments: [argument.0, argument.args]
    keywords: [argument.1, argument.kwargs]

names:
  # A task that states no name is called by its dotted path.
  - means: symbol
    calls: &by_name [celery.Celery.send_task, celery.current_app.send_task, celery.Celery.signature, celery.signature]
    at: [argument.0, argument.name]
  - {means: symbol, calls: [celery.Celery], at: [argument.include], bare: true}
  - {means: symbol, calls: [celery.Celery.autodiscover_tasks, celery.Celery.config_from_object], at: [argument.0], bare: true}
  - {means: symbol, variables: [beat_schedule, imports, include, task_routes, task_annotations], files: '(^|/)celery_?config\.py$'}

events:
  - handlers:
      - {decorated: *task, given: [name], key: [argument.name]}
    publishers:
      - {calls: *by_name, key: [argument.0, argument.name]}

hooks:
  - bases: [celery.Task, celery.Celery.Task, celery.app.task.Task]
    members: [__call__, run, before_start, after_return, on_*, shadow_name]
