name: Redux
language: typescript
imports: ["@reduxjs/toolkit", react-redux]
---
forwards:
  - {type: "@reduxjs/toolkit.Actions", to: [unknown]}
  - {type: "@reduxjs/toolkit.CombinedState", to: [result]}
