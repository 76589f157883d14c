"""What a change's migrations drop or rename, and the queries and models that still name it.

`ALTER TABLE boat DROP COLUMN berth` loses `boat.berth`, and `db.query("select berth from boat")` is left behind.
"""
