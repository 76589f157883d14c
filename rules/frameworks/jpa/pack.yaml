name: JPA
language: java
imports: [jakarta.persistence, javax.persistence]
---
modules: {javax.persistence: jakarta.persistence, javax.persistence.criteria: jakarta.persistence.criteria}

closed:
  - types: [jakarta.persistence.AttributeConverter]

queries:
  - entities: [jakarta.persistence.Entity]
    named: [argument.name]
    decorated: [jakarta.persistence.NamedQuery, jakarta.persistence.NamedQueries]
    calls: [jakarta.persistence.EntityManager.createQuery]
    getters: [get, is]

properties:
  - decorated: [jakarta.persistence.OneToMany, jakarta.persistence.OneToOne, jakarta.persistence.ManyToMany]
    at: [argument.mappedBy]
    of: [argument.targetEntity, itself]
    getters: [get, is]
    proves: true
  # Hibernate also takes a column's name in `@OrderBy`.
  - decorated: [jakarta.persistence.OrderBy, jakarta.persistence.MapKey]
    at: [argument.0, argument.value, argument.name]
    of: [itself]
    getters: [get, is]
  - calls: [jakarta.persistence.criteria.Path.get, jakarta.persistence.criteria.From.join, jakarta.persistence.criteria.From.fetch]
    at: [argument.0]
    of: [receiver]
    getters: [get, is]

hooks:
  - decorated: [jakarta.persistence.PrePersist, jakarta.persistence.PostPersist, jakarta.persistence.PreUpdate,
                jakarta.persistence.PostUpdate, jakarta.persistence.PreRemove, jakarta.persistence.PostRemove,
                jakarta.persistence.PostLoad]
  - {bases: [jakarta.persistence.AttributeConverter], overrides: true}
