- name: kotlin/spring-data-query-names-a-property
  why: Java's packs apply to Kotlin.
  base:
    Owner.kt: |
      import jakarta.persistence.Entity
      @Entity
      class Owner(val id: Int, var lastName: String)
    Owners.kt: |
      import org.springframework.data.jpa.repository.JpaRepository
      interface Owners : JpaRepository<Owner, Int> {
          fun findByLastName(name: String): List<Owner>
      }
      fun first(all: Owners) = all.findAll().first().lastName
  head:
    Owner.kt: |
      import jakarta.persistence.Entity
      @Entity
      class Owner(val id: Int, var surname: String)
  broken:
    Owners.kt:3: stale-string
    Owners.kt:5: missing-member
