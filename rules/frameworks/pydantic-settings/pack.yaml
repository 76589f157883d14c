name: pydantic-settings
language: python
imports: [pydantic_settings]
---
modules:
  pydantic_settings.main: pydantic_settings

closed:
  - {types: [pydantic_settings.BaseSettings], unlisted: ["_*"]}

hooks:
  - {bases: [pydantic_settings.BaseSettings], members: [settings_customise_sources, cli_cmd]}
  - bases: [pydantic_settings.*SettingsSource]
    members: [__call__, decode_complex_value, field_is_complex, get_field_value, prepare_field_value]
