name: MobX
language: typescript
imports: [mobx, mobx-react, mobx-react-lite]
---
modules: {mobx-react-lite: mobx-react}
decorators:
  - {names: [mobx.action, mobx.action.bound, mobx.computed, mobx.observable, mobx-react.observer], keep: [signature, members]}
