name: Flask-Login
language: python
imports: [flask_login]
---
modules:
  flask_login.mixins: flask_login
  flask_login.utils: flask_login

closed:
  - {types: [flask_login.UserMixin, flask_login.AnonymousUserMixin]}

borrows:
  - {type: flask_login.CurrentUser, bases: [flask_login.UserMixin], of: [itself], stands_for: true}

decorators:
  - {keep: [signature], names: [flask_login.login_required, flask_login.fresh_login_required]}

hooks:
  - {bases: [flask_login.UserMixin, flask_login.AnonymousUserMixin], overrides: true}
