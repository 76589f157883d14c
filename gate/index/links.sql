-- Every way in which one symbol depends on another, at or above the confidence floor.
SELECT file, src, dst, kind, confidence, dispatch, line, is_link
FROM edge
WHERE kind <> 'BINDS' AND confidence >= $floor
UNION ALL
SELECT e.file, e.src, o.method, e.kind, least(e.confidence, 0.8), true, e.line, e.is_link
FROM edge e JOIN override o ON o.receiver = e.receiver AND o.base = e.dst
WHERE least(e.confidence, 0.8) >= $floor
UNION ALL
-- Guesses are joined only when asked for: stored, they would be quadratic.
SELECT u.file, u.src, s.key, if(u.kind = 'CALLS', 'CALLS', 'USES'), s.confidence, false, u.line, false
FROM unresolved u JOIN (
    SELECT key, name_key, if(count(*) OVER (PARTITION BY name_key) = 1, 0.5, 0.3)::DOUBLE AS confidence
    FROM symbol WHERE kind <> 'file'
) s USING (name_key)
WHERE $floor <= 0.5 AND s.confidence >= $floor
