name: SQLAlchemy
language: python
imports: [sqlalchemy]
# With Flask-SQLAlchemy, a model's file imports only the application's own `db`.
methods: [Column, mapped_column, relationship]
# A migration declares the models as they were.
skip: '(^|/)(alembic|migrations|revisions)/'
---
modules:
  sqlalchemy.engine: sqlalchemy
  sqlalchemy.ext.asyncio.session: sqlalchemy.ext.asyncio
  sqlalchemy.ext.declarative: sqlalchemy.orm
  sqlalchemy.future: sqlalchemy
  sqlalchemy.orm.decl_api: sqlalchemy.orm
  sqlalchemy.orm.query: sqlalchemy.orm
  sqlalchemy.orm.scoping: sqlalchemy.orm
  sqlalchemy.orm.session: sqlalchemy.orm
  sqlalchemy.schema: sqlalchemy
  sqlalchemy.sql: sqlalchemy
  sqlalchemy.sql.expression: sqlalchemy
  sqlalchemy.sql.schema: sqlalchemy

closed:
  # A relationship in another package may add its reverse side.
  - extras: true
    unlisted: [_sa_*, _decl_*, _is_protocol, _instance, _Async*, __table*, __mapper*, __abstract__, __class_getitem__, __dataclass*, __orig_bases__, __parameters__]
    types: [sqlalchemy.orm.DeclarativeBase*, sqlalchemy.orm.MappedAsDataclass, sqlalchemy.ext.asyncio.AsyncAttrs]

# The columns of such a class are those of its table.
opened:
  - {bases: &mapped [sqlalchemy.orm.DeclarativeBase], by: [__table__, __table_args__.autoload_with, __table_args__.autoload]}

borrows:
  - {type: sqlalchemy.orm.DeclarativeBase, calls: [sqlalchemy.orm.declarative_base], given: [cls], of: [argument.cls]}

class_attributes:
  - bases: *mapped

labels:
  - bases: *mapped

fields:
  - calls: [sqlalchemy.Column, sqlalchemy.orm.mapped_column, sqlalchemy.orm.relationship]
    members_of: *mapped

supplies:
  - calls: [sqlalchemy.orm.relationship]
    to: [argument.0, argument.argument]
    name: ["{argument.backref}"]
    value: [class]
    holder: sqlalchemy.orm.InstrumentedList
    or_one: true

names:
  - {calls: *mapped, at: [keywords], of: [result], proves: true}
  - {calls: [sqlalchemy.Filtered.filter_by], at: [keywords], of: [receiver._entity], proves: true}
  - {calls: [sqlalchemy.orm.Query.update], at: [keys.0, keys.values], of: [receiver._entity]}
  - {calls: [sqlalchemy.ValuesBase.values], at: [keywords, keys.0], of: [receiver._entity]}
  - {calls: [sqlalchemy.orm.Session.refresh, sqlalchemy.orm.Session.expire], at: [argument.1, argument.attribute_names], of: [argument.0]}
  - {calls: [sqlalchemy.orm.validates], at: [arguments], of: [class]}
  - {calls: [sqlalchemy.orm.synonym, sqlalchemy.ext.associationproxy.association_proxy], at: [argument.0], of: [class]}
  # Relationships
  - {means: label, calls: &relationship [sqlalchemy.orm.relationship], at: [argument.0, argument.argument]}
  - {calls: *relationship, at: [argument.back_populates], of: [result._target, itself], items: true, proves: true}
  - {means: label, calls: *relationship, at: [argument.foreign_keys, argument.order_by, argument.remote_side], path: .}

hooks:
  - decorated: [sqlalchemy.orm.validates, sqlalchemy.orm.reconstructor, sqlalchemy.orm.declared_attr, sqlalchemy.orm.declared_attr.*]
  - bases: *mapped
    members: [__tablename__, __table__, __table_args__, __mapper_args__, __declare_first__, __declare_last__]
  - bases: [sqlalchemy.TypeDecorator, sqlalchemy.types.TypeDecorator, sqlalchemy.types.UserDefinedType]
    members: [impl, process_*, "*_processor", load_dialect_impl, coerce_compared_value, compare_values, get_col_spec]

events:
  - by_type: true
    handlers:
      - {decorated: [sqlalchemy.event.listens_for], key: [argument.0]}
      - {calls: [sqlalchemy.event.listen], key: [argument.0], handler: [argument.2]}
    publishers:
      - calls:
          - sqlalchemy.orm.Session.add
          - sqlalchemy.orm.Session.delete
          - sqlalchemy.orm.Session.merge
          - sqlalchemy.ext.asyncio.AsyncSession.add
          - sqlalchemy.ext.asyncio.AsyncSession.delete
          - sqlalchemy.ext.asyncio.AsyncSession.merge
        key: [argument.0]
