-- Each origin's radius, every symbol at its shortest depth, with all the links that reach it at that depth.
-- `near` is the end of a link that the walk comes from, and `far` the end that it goes to.
WITH RECURSIVE
step AS NOT MATERIALIZED (
    SELECT {near} AS near, {far} AS far, kind, confidence, dispatch, line, is_link FROM ({links})
    WHERE NOT {blocked}
    UNION ALL
    SELECT *, false FROM ({extra})
),
hit(origin, id, depth) USING KEY (origin, id) AS (
    SELECT origin, id, $start_depth::INTEGER FROM ({seeds}) seed(origin, id)
    UNION ALL
    SELECT h.origin, s.far, min(h.depth) + 1
    FROM hit h JOIN step s ON s.near = h.id
    ANTI JOIN recurring.hit seen ON seen.origin = h.origin AND seen.id = s.far
    WHERE h.depth < $max_depth AND (h.depth = 0 OR (s.kind <> 'IMPORTS' AND NOT s.is_link))
    GROUP BY h.origin, s.far
)
SELECT h.origin, h.id, h.depth, s.near, s.kind, s.confidence, s.dispatch, s.line, s.is_link
FROM hit via
JOIN step s ON s.near = via.id AND (via.depth = 0 OR (s.kind <> 'IMPORTS' AND NOT s.is_link))
JOIN hit h ON h.origin = via.origin AND h.id = s.far AND h.depth = via.depth + 1
WHERE via.depth < $max_depth
