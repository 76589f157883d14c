# Django's URL dispatcher, and the functions that build a URL from a route's name.
languages: [python]
cues: >-
  urlpatterns|get_urls\(|LOG(?:IN|OUT)_\w*URL|reverse(?:_lazy)?\(|redirect\(|resolve_url\(|JsonResponse\(|\{%\s*url\s
packages: [django]
strict_slash: true
settings:
  namespace: [app_name]
  views: [as_view]
  lists_routes: [get_urls]
  plain_views: [View, APIView, object]
calls:
  - {does: route, names: [path], path: [0, route], handler: [1, view], name: [name], nests: true}
  - {does: route, names: [re_path, url], path: [0, route], handler: [1, view], name: [name], nests: true, regex: true}
  - {does: include, names: [include], router: [0], name: [1, namespace], name_format: "{}:", member: urlpatterns}
  - {does: link, names: [reverse, reverse_lazy], name: [0, viewname]}
  - {does: link, names: [redirect, resolve_url], name: [0, to], path: [0]}
  - {does: link, names: [template.url], name: [0], loose: true}
  - {does: target, names: [LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL], name: [0], path: [0]}
  - {does: reply, names: [JsonResponse], body: [0], status: [status]}
