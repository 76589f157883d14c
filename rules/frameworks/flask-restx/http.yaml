# Flask-RESTX and Flask-RESTful: a resource is a class with a method for each HTTP method.
languages: [python]
cues: >-
  Namespace\(|add_namespace|add_resource
packages: [flask_restx, flask_restplus, flask_restful]
strict_slash: true
settings:
  plain_views: [Resource]
calls:
  - {does: router, names: [Api], router: [0, app], path: [prefix]}
  - {does: router, names: [Namespace], name: [0, name], name_format: "{}_", path: [2, path], default_path: "/{}"}
  - {does: router, names: [namespace], name: [0, name], name_format: "{}_", path: [path], default_path: "/{}", nests: true}
  - {does: mount, names: [add_namespace], router: [0, ns], path: [1, path], replaces: true}
  - {does: join, names: [init_app], router: [0, app]}
  - {does: route, names: [add_resource], path: [1], handler: [0], name: [endpoint], name_format: "{snake}"}
decorators:
  - {does: route, names: [route], path: [0], verbs: [methods], name: [endpoint], name_format: "{snake}"}
