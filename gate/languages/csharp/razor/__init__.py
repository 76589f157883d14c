"""Reads Razor components (`.razor`) and pages (`.cshtml`) with the handlers of C#.

Such a file is a class: `@code` holds its members, and its markup is the body of a method.
"""
