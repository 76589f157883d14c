name: React
language: typescript
imports: [react]
---
closed:
  - {types: [react.Component, react.PureComponent], extras: true, unlisted: ["_*"]}
hooks:
  - bases: [react.Component]
    members:
      - render
      - component*
      - UNSAFE_component*
      - shouldComponentUpdate
      - getSnapshotBeforeUpdate
      - getDerivedStateFrom*
      - getChildContext
      - contextType
      - defaultProps
