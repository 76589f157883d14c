-- What walk.sql gives for one hop from the origins, in a third of the time.
WITH seed(origin, id) AS ({seeds})
SELECT origin, far, 1, near, kind, confidence, dispatch, line, is_link
FROM (
    SELECT {near} AS near, {far} AS far, kind, confidence, dispatch, line, is_link FROM ({links})
    WHERE NOT {blocked}
    UNION ALL
    SELECT *, false FROM ({extra})
)
JOIN (SELECT DISTINCT origin, id FROM seed) ON id = near
WHERE (origin, far) NOT IN (SELECT (origin, id) FROM seed)
