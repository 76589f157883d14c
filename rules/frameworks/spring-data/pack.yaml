name: Spring Data
language: java
imports: [org.springframework.data]
---
closed:
  # The names that are left out differ between versions, or have overloads whose result does not matter.
  - types: [org.springframework.data.repository.*Repository, org.springframework.data.jpa.repository.Jpa*,
            org.springframework.data.mongodb.repository.MongoRepository]
    unlisted: [flush, delete, deleteInBatch, deleteAllInBatch, deleteAllByIdInBatch, findAll, findOne, findBy, count,
               exists, save, insert, update]
  - types: [org.springframework.data.domain.AbstractAggregateRoot]
    unlisted: [domainEvents, clearDomainEvents, andEventsFrom]

query_methods:
  - bases: [org.springframework.data.repository.Repository]
    subject: (?:find|read|get|query|search|stream|count|exists|delete|remove)(?:[A-Z]\w*?)??By(?=[A-Z])
    between: (?:And|Or|OrderBy|Asc|Desc)(?=[A-Z])
    ending: "(?:(?:Is)?(?:Not)?(?:Between|Null|LessThan(?:Equal)?|GreaterThan(?:Equal)?|Before|After|Like|StartingWith\
      |StartsWith|EndingWith|EndsWith|Empty|Containing|Contains|In|Near|Within|(?:Matches)?Regex|Matches|Exists|True\
      |False|Equals)?)(?:(?:All)?Ignor(?:e|ing)Case)?|Asc|Desc"
    unless: [Query, NativeQuery, Procedure, Aggregation, CountQuery, ExistsQuery, DeleteQuery, Override]
    getters: [get, is]

queries:
  - entities: [jakarta.persistence.Entity]
    decorated: [org.springframework.data.jpa.repository.Query]
    unless: [nativeQuery]
    getters: [get, is]
    named: [argument.name]

properties:
  - calls: [org.springframework.data.domain.Sort.by, org.springframework.data.domain.Sort.Order.*,
            org.springframework.data.domain.PageRequest.of]
    at: [argument.0, argument.1, argument.2, argument.3]
    passed: true
    of: [receiver]
    argument_of: [org.springframework.data.repository.Repository]
    getters: [get, is]
  - decorated: [org.springframework.data.jpa.repository.EntityGraph]
    at: [argument.attributePaths]
    of: [class]
    argument_of: [org.springframework.data.repository.Repository]
    getters: [get, is]
    proves: true
