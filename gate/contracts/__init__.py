"""Links across languages: what one file provides under a key, and another consumes. One folder a kind of key.

`@app.get("/boats")` provides `GET /boats`, and `fetch("/boats")` consumes it.
"""
