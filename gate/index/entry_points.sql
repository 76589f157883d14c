-- Where processes start. A class whose methods handle routes is the entry point for what its other members do.
SELECT file, symbol, kind, label, false AS is_whole FROM entry_point
WHERE kind <> 'route' OR symbol NOT IN (SELECT handler FROM route UNION ALL SELECT view FROM route)
UNION ALL
SELECT DISTINCT file, handler, 'route', trim(verb || ' ' || url), true FROM route
UNION ALL
SELECT file, view, 'route', min(url), false FROM route WHERE view NOT IN (SELECT handler FROM route) GROUP BY ALL
