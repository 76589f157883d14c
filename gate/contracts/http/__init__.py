"""Routes with their whole URL, and the requests that match them. docs/routes.md says what is understood.

1. `reading` runs one file's sketch by the rules of the `packs`, and gives its `pieces`: "`router` has `GET /{key}`".
2. `routes` joins all files' pieces into whole routes, and `requests` fills in constants, base URLs and wrappers.
3. `matching` finds the routes of each request.
"""
