# What Lombok adds depends on modifiers and initialisers, so gate/languages/java/lombok reads it with the source.
name: Lombok
language: java
imports: [lombok]
