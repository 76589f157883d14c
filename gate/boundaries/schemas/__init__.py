"""Finds the code that uses an entity of a schema, through generated code too, whether that is committed or not.

For `boat.proto::Boat.berth_number` it finds `boat.GetBerthNumber()` in Go and `boat.berthNumber` in TypeScript.
"""
