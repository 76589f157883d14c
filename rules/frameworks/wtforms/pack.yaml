name: WTForms
language: python
imports: [flask_wtf, wtforms]
---
names:
  # The method `validate_email` runs only while there is a field `email`.
  - {bases: &forms [wtforms.Form, wtforms.form.Form, flask_wtf.FlaskForm], methods: validate_, of: [class], ignore: [on_submit]}
  - {calls: [wtforms.validators.EqualTo], at: [argument.0], of: [class]}

hooks:
  - {bases: *forms, members: [validate, validate_*, filter_*, Meta.*]}
  - {bases: [wtforms.*Field, wtforms.fields.*Field], members: [_value, process_*, pre_validate, post_validate, populate_obj]}
