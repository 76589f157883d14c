# Next.js. A page is a route only if the server runs a function of its own for it.
languages: [typescript]
folders:
  - files: (?P<root>(?:.*/)?)app/(?:(?P<url>.*)/)?route\.[jt]sx?
    exports: {GET: GET, POST: POST, PUT: PUT, PATCH: PATCH, DELETE: DELETE, HEAD: HEAD, OPTIONS: OPTIONS}
  - files: (?P<root>(?:.*?/)??)(?:src/)?pages/(?P<url>api(?:/.*?)??)(?:/index)?\.[jt]sx?
    exports: {default: ""}
    beside: [next.config.js, next.config.mjs, next.config.ts, next-env.d.ts]
    calls: [NextApiRequest, NextApiHandler, NextRequest, query, status]
  - files: (?P<root>(?:.*?/)??)(?:src/)?pages/(?P<url>.*?)(?:/?\bindex)?\.[jt]sx?
    exports: {getServerSideProps: GET}
