-- The references that the source states from one file to another, among the edges that meet the condition.
-- Dispatch, inferred receivers and guesses are left out: they lead to test doubles as readily as to real code.
SELECT a.path, b.path, e.line, e.kind = 'IMPORTS'
FROM (
    SELECT file, dst_file, src, kind, min(line) AS line FROM edge
    WHERE {condition} AND file <> dst_file AND kind NOT IN ('BINDS', 'REQUESTS')
        AND confidence > $inferred AND NOT dispatch
    GROUP BY ALL
) e
JOIN file a ON a.file = e.file JOIN file b ON b.file = e.dst_file
