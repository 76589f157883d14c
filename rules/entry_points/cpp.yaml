# Where processes start in C and C++. docs/extending.md explains the keys.
- {at: function, kind: main, names: [main, wmain, _tmain, WinMain, wWinMain, DllMain, app_main]}
# cpp-httplib, Pistache, Drogon, libevent, CivetWeb
- {at: call, kind: route, names: [Get, Post, Put, Patch, Delete, Options, registerHandler], label: path}
- {at: call, kind: route, names: [evhttp_set_cb, evhttp_set_gencb, mg_set_request_handler]}
# CLI11
- {at: call, kind: command, names: [callback, final_callback], receivers: [add_subcommand]}
# Interrupt handlers, written as a macro before a body
- {at: decorator, kind: task, names: [ISR]}
