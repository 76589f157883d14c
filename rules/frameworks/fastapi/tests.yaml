# Starlette's client follows redirects unless it is told not to.
languages: [python]
follows_redirects: '\bTestClient\('
