name: Jakarta annotations
language: java
imports: [jakarta.annotation, javax.annotation.PostConstruct, javax.annotation.PreDestroy, javax.annotation.Resource,
          jakarta.inject, javax.inject]
---
modules: {javax.inject: jakarta.inject}

hooks:
  - decorated: ["*.annotation.PostConstruct", "*.annotation.PreDestroy"]
