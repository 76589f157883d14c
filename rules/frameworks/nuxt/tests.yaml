languages: [typescript]
request_hooks: '(^|/)server/(middleware|plugins)/'
