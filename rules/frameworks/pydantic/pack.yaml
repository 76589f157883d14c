name: Pydantic
language: python
imports: [pydantic]
---
modules:
  pydantic.main: pydantic
  pydantic.v1: pydantic

closed:
  - types: [pydantic.BaseModel, pydantic.BaseSettings, pydantic.generics.GenericModel, pydantic.RootModel]
    unlisted: ["_*"]

# Such a model has every attribute that its input has.
opened:
  - bases: [pydantic.BaseModel]
    by: [model_config.extra, Config.extra, extra=]
    value: allow

decorators:
  - {keep: [signature], names: [pydantic.validate_call, pydantic.validate_arguments]}

fields:
  - {members_of: [pydantic.BaseModel], refuses_others: true}

required:
  # Settings come from the environment, and SQLModel does not validate a table's rows.
  - bases: [pydantic.BaseModel]
    except_bases: [pydantic.BaseSettings, pydantic.RootModel, pydantic_settings.BaseSettings]
    except_members: [table=]
    except_decorated: [pydantic.model_validator, pydantic.root_validator, pydantic.v1.root_validator]

supplies:
  - &alias {calls: [pydantic.Field], name: ["{argument.alias}"], only_in_names: true}
  - {<<: *alias, name: ["{argument.validation_alias}"]}

names:
  # A model drops a keyword that is no field, unless it is told to forbid them.
  - {calls: [pydantic.BaseModel], at: [keywords], of: [result]}
  - {calls: [pydantic.BaseModel.*construct], at: [keywords], of: [receiver]}
  - calls: [pydantic.BaseModel.model_validate, pydantic.BaseModel.parse_obj, pydantic.BaseModel.*copy]
    at: [keys.0, keys.update]
    of: [receiver]
  - calls: [pydantic.BaseModel.model_dump*, pydantic.BaseModel.dict, pydantic.BaseModel.json, pydantic.BaseModel.copy]
    at: [argument.include, argument.exclude, keys.include, keys.exclude]
    of: [receiver]
  # The class is refused when it is defined. With `check_fields=False`, the field is one of a subclass.
  - calls: [pydantic.field_validator, pydantic.field_serializer, pydantic.validator, pydantic.v1.validator]
    at: [arguments]
    unless: [argument.check_fields]
    of: [class]
    proves: true

hooks:
  - decorated:
      - pydantic.computed_field
      - pydantic.*_serializer
      - pydantic.*_validator
      - pydantic.validator
      - pydantic.v1.*validator
  - bases: [pydantic.BaseModel]
    members: [model_config, model_post_init, Config.*, __get_pydantic_*, __pydantic_init_subclass__]
