name: SQLModel
language: python
imports: [sqlmodel]
---
modules:
  sqlmodel.ext.asyncio.session: sqlmodel
  sqlmodel.main: sqlmodel
  sqlmodel.orm.session: sqlmodel

closed:
  # A relationship in another package may add its reverse side.
  - {types: [sqlmodel.SQLModel], unlisted: ["_*"], extras: true}

class_attributes:
  - bases: [sqlmodel.SQLModel]

supplies:
  - {calls: [sqlmodel.Field], name: ["{argument.alias}"], only_in_names: true}

names:
  - {calls: [sqlmodel.Relationship], at: [argument.back_populates], of: [itself], items: true, proves: true}
  - {calls: [sqlmodel.SQLModel.sqlmodel_update], at: [keys.0, keys.update], of: [receiver]}
