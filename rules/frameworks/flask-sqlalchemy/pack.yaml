# Columns, relationships and queries are in SQLAlchemy's pack.
name: Flask-SQLAlchemy
language: python
imports: [flask_sqlalchemy]
---
modules:
  flask_sqlalchemy.extension: flask_sqlalchemy
  flask_sqlalchemy.model: flask_sqlalchemy
  flask_sqlalchemy.query: flask_sqlalchemy

closed:
  - {types: [flask_sqlalchemy.Model], unlisted: [__bind_key__, __fsa__], extras: true}

borrows:
  - {type: flask_sqlalchemy.Model, calls: [flask_sqlalchemy.SQLAlchemy], given: [model_class], of: [argument.model_class]}
  - {type: flask_sqlalchemy.Query, calls: [flask_sqlalchemy.SQLAlchemy], given: [query_class], of: [argument.query_class]}
