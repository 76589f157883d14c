name: TypeORM
language: typescript
imports: [typeorm]
---
closed:
  - {types: [typeorm.BaseEntity]}
decorators:
  - {names: [typeorm.*], keep: [signature, members]}
hooks:
  - {decorated: [typeorm.Before*, typeorm.After*]}
  - {bases: [typeorm.EntitySubscriberInterface], members: [before*, after*, listenTo]}
  - {bases: [typeorm.MigrationInterface], members: [up, down]}
literal_keys:
  - calls: &finders [typeorm.Repository.find*, typeorm.Repository.count*, typeorm.Repository.exist*]
    at: [0.where, 0.select, 0.relations, 0.order, 1.relations]
    of: [receiver.$entity]
    proves: true
  # `findBy({ due })`. Before version 0.3, `find` took its conditions so too.
  - {calls: *finders, at: ["0"], of: [receiver.$entity], ignore: &options [where, select, relations, order, skip, take], proves: true}
  - {calls: [typeorm.Repository.update], at: ["0", "1"], of: [receiver.$entity], proves: true}
  - {calls: [typeorm.Repository.delete, typeorm.Repository.softDelete], at: ["0"], of: [receiver.$entity], proves: true}
  - calls: [typeorm.Repository.create, typeorm.Repository.save, typeorm.Repository.insert, typeorm.Repository.upsert]
    at: ["0"]
    of: [receiver.$entity]
  - calls: &static_finders [typeorm.BaseEntity.find*, typeorm.BaseEntity.count*, typeorm.BaseEntity.exist*]
    at: [0.where, 0.select, 0.relations, 0.order]
    of: [receiver]
    proves: true
  - {calls: *static_finders, at: ["0"], of: [receiver], ignore: *options, proves: true}
  - calls: &managed [typeorm.EntityManager.find*, typeorm.EntityManager.count*, typeorm.EntityManager.exist*]
    at: [1.where, 1.select, 1.relations, 1.order]
    of: [argument.0]
    proves: true
  - {calls: *managed, at: ["1"], of: [argument.0], ignore: *options, proves: true}
query_aliases:
  - calls: [typeorm.SelectQueryBuilder.*]
    starts: [createQueryBuilder]
    joins: [leftJoin*, innerJoin*]
    of: [result.$entity]
