name: Zustand
language: typescript
imports: [zustand]
---
modules:
  zustand/vanilla: zustand
  zustand/react: zustand
  zustand/traditional: zustand
  zustand/shallow: zustand/react/shallow
  zustand/middleware/immer: zustand/middleware
