# Flask, and Quart, which has the same interface.
languages: [python]
cues: >-
  Blueprint\(|Flask\(|register_blueprint|add_url_rule|\.route\(|url_for\(|jsonify\(
packages: [flask, quart]
strict_slash: true
settings:
  views: [as_view]
  plain_views: [View, MethodView]
calls:
  - {does: app, names: [Flask, Quart]}
  - {does: router, names: [Blueprint], name: [0, name], name_format: "{}.", path: [url_prefix]}
  - does: mount
    names: [register_blueprint]
    router: [0, blueprint]
    path: [url_prefix]
    replaces: true
    name: [name]
    name_format: "{}."
    loose: true
    receivers: .*
  - does: route
    names: [add_url_rule]
    path: [0, rule]
    handler: [2, view_func]
    verbs: [methods]
    name: [1, endpoint]
    name_format: "{handler}"
    loose: true
  - {does: client, names: [test_client]}
  - {does: request, names: [get, post, put, patch, delete, head, options], path: [0], reads: [json, get_json()], receivers: .*client}
  - {does: link, names: [url_for], name: [0, endpoint]}
  - {does: link, names: [redirect], name: [0, location], path: [0]}
  - {does: link, names: [template.url_for], name: [0], loose: true}
  - {does: reply, names: [jsonify], body: [0, "**"]}
decorators:
  - does: route
    names: [route, get, post, put, patch, delete]
    path: [0, rule]
    verbs: [methods]
    default_verbs: [GET]
    name: [endpoint]
    name_format: "{handler}"
    loose: true
