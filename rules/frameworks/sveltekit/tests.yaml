languages: [typescript]
request_hooks: '(^|/)src/hooks(\.server)?\.[jt]s$'
