languages: [typescript]
request_hooks: '^((apps|packages)/[^/]+/|[^/]+/)?(src/)?(middleware|proxy)\.[jt]s$'
