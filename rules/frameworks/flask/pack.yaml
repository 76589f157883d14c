name: Flask
language: python
imports: [flask]
words: [template_filter, template_global, app_template_filter, app_template_global, context_processor, app_context_processor]
---
decorators:
  # Each registers the function, and gives it back as it is.
  - keep: [signature]
    names: [flask.Flask.*, flask.Blueprint.*, flask.after_this_request]

names:
  - means: symbol
    calls: [flask.Flask.config.from_object, flask.Config.from_object, flask.current_app.config.from_object]
    at: [argument.0]

hooks:
  - bases: [flask.views.View, flask.views.MethodView]
    members: [decorators, dispatch_request, methods, get, post, put, patch, delete, head, options]
  - bases: [flask.Flask]
    members:
      [__call__, create_*, "*dispatch_request", handle_*, log_exception, make_*, preprocess_request, process_response,
       select_jinja_autoescape, update_template_context, wsgi_app, "*_class", jinja_*]
  - {bases: [flask.Request, flask.wrappers.Request], members: [on_json_loading_failed]}
  - {bases: [flask.sessions.*Interface], members: [open_session, save_session, get_*, should_set_cookie]}
  - {bases: [flask.json.JSONEncoder, flask.json.provider.*], members: [default, dump*, load*, response]}

templates:
  - calls: [flask.render_template, flask.stream_template, flask.templating.render_template]
    name: [argument.0, argument.template_name_or_list]
    keywords: true
    wrapped: true
  - decorated: [flask.Flask.template_filter, flask.Blueprint.app_template_filter]
    gives: filter
    name: [argument.0, argument.name]
  - decorated: [flask.Flask.template_global, flask.Blueprint.app_template_global]
    gives: global
    name: [argument.0, argument.name]
  - calls: [flask.Flask.add_template_filter, flask.Blueprint.add_app_template_filter]
    gives: filter
    function: [argument.0]
    name: [argument.1, argument.name]
  - calls: [flask.Flask.add_template_global, flask.Blueprint.add_app_template_global]
    gives: global
    function: [argument.0]
    name: [argument.1, argument.name]
  - decorated: [flask.Flask.context_processor, flask.Blueprint.context_processor, flask.Blueprint.app_context_processor]
    gives: global
    values: [itself]
  - {calls: [flask.Flask.jinja_env.globals.update], receiver: globals, gives: global, values: [argument.0], keywords: true}
  - {calls: [flask.Flask.jinja_env.filters.update], receiver: filters, gives: filter, values: [argument.0], keywords: true}
  - &assigned
    calls: [flask.Flask.jinja_env.filters.__setitem__]
    receiver: filters
    gives: filter
    name: [argument.0]
    function: [argument.1]
  - {<<: *assigned, calls: [flask.Flask.jinja_env.globals.__setitem__], receiver: globals, gives: global}
