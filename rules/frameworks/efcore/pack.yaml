name: EF Core
language: csharp
imports: [Microsoft.EntityFrameworkCore, System.ComponentModel.DataAnnotations.Schema]
# A migration describes the model as it was.
skip: (^|/)Migrations/
---
closed:
  - types: [Microsoft.EntityFrameworkCore.IEntityTypeConfiguration]
  - types: [Microsoft.EntityFrameworkCore.DbContext]
    unlisted: [Database, ChangeTracker, Model, ContextId, SavingChanges, SavedChanges, SaveChangesFailed, SaveChanges,
               SaveChangesAsync, Add, AddAsync, AddRange, AddRangeAsync, Attach, AttachRange, Update, UpdateRange, Remove,
               RemoveRange, Entry, Find, FindAsync, Set, Query, FromExpression, OnConfiguring, OnModelCreating,
               ConfigureConventions, GetService, GetInfrastructure]

properties:
  - calls: [Microsoft.EntityFrameworkCore.EntityFrameworkQueryableExtensions.Include]
    at: [argument.0]
    of: [receiver]
    item: 0
  # These may also name a shadow property, which no class declares.
  - calls:
      - Microsoft.EntityFrameworkCore.Metadata.Builders.EntityTypeBuilder.Property
      - Microsoft.EntityFrameworkCore.Metadata.Builders.EntityTypeBuilder.Navigation
      - Microsoft.EntityFrameworkCore.Metadata.Builders.EntityTypeBuilder.Ignore
      - Microsoft.EntityFrameworkCore.Metadata.Builders.EntityTypeBuilder.Has*Key
      - Microsoft.EntityFrameworkCore.Metadata.Builders.EntityTypeBuilder.HasIndex
      - Microsoft.EntityFrameworkCore.Metadata.Builders.ReferenceCollectionBuilder.HasForeignKey
    at: [argument.0, argument.1]
    of: [receiver]
  - {decorated: [System.ComponentModel.DataAnnotations.Schema.ForeignKeyAttribute], at: [argument.0], of: [class, itself]}
  - decorated: [System.ComponentModel.DataAnnotations.Schema.InversePropertyAttribute]
    at: [argument.0]
    of: [itself]
    proves: true

hooks:
  - bases: [Microsoft.EntityFrameworkCore.DbContext]
    members: [OnModelCreating, OnConfiguring, ConfigureConventions]
  - {bases: [Microsoft.EntityFrameworkCore.IEntityTypeConfiguration], overrides: true}
