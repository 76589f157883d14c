name: marshmallow
language: python
imports: [marshmallow, marshmallow_sqlalchemy]
---
names:
  - {calls: [marshmallow.validates], at: [arguments], also_of: [class], of: [class.Meta.model, class]}
  - {calls: [marshmallow.fields.Method], at: [arguments, argument.serialize, argument.deserialize], of: [class]}
  - {calls: [marshmallow_sqlalchemy.field_for], at: [argument.1], of: [argument.0]}
  - {calls: [marshmallow_sqlalchemy.auto_field], at: [member], unless: [argument.0, argument.column_name], of: [class.Meta.model]}
  - {calls: [marshmallow_sqlalchemy.auto_field], at: [argument.0, argument.column_name], of: [class.Meta.model]}
  - bases: &schemas [marshmallow.Schema, marshmallow_sqlalchemy.*Schema]
    variables: [Meta.fields, Meta.exclude, Meta.dump_only, Meta.load_only]
    also_of: [outer]
    of: [class.model, outer]

hooks:
  - decorated: [marshmallow.pre_*, marshmallow.post_*, marshmallow.validates*]
  - {bases: *schemas, members: [Meta.*, get_attribute, handle_error, on_bind_field]}
  - {bases: [marshmallow.fields.*], members: [_serialize, _deserialize]}
