languages: [python]
settings_files: '(^|/)(settings(/[^/]+|_\w+)?|\w+_settings)\.py$'
for_requests: [MIDDLEWARE, ROOT_URLCONF, REST_FRAMEWORK, LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL]
for_templates: [TEMPLATES]
follows_redirects: '\bfollow\s*=\s*(?!False)'
runs_programs: '\bexecute_from_command_line\b|\bcall_command\(\s*[^"''\s]'
