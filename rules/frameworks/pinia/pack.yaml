name: Pinia
language: typescript
imports: [pinia]
---
forwards:
  # State, getters and actions. Plug-ins add members such as `$persist`.
  - {type: pinia.Store, to: [content, result, value], unlisted: ["$*", "_*"]}
  - {type: pinia.StoreToRefs, to: [value], holder: vue.Ref}
