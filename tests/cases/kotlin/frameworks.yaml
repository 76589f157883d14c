- name: kotlin/entity-property-renamed-under-queries
  why: Derived queries, JPQL and mappings name properties, as they do Java's fields.
  base:
    a/Boat.kt: |
      package a
      import jakarta.persistence.*
      @Entity
      class Boat(
          @Id val id: Long,
          var berth: String,
          @ManyToOne val club: Club,
      )
    a/Club.kt: |
      package a
      import jakarta.persistence.*
      @Entity
      class Club {
          @OneToMany(mappedBy = "club")
          var boats: MutableList<Boat> = mutableListOf()
      }
    a/Boats.kt: |
      package a
      import org.springframework.data.jpa.repository.*
      interface Boats : JpaRepository<Boat, Long> {
          fun findByBerth(berth: String): List<Boat>
          @Query("""
              select b from Boat b
              where b.berth = :berth
          """)
          fun moored(berth: String): List<Boat>
      }
      fun first(all: Boats) = all.findAll().first().berth
  head:
    a/Boat.kt: |
      package a
      import jakarta.persistence.*
      @Entity
      class Boat(
          @Id val id: Long,
          var mooring: String,
          @ManyToOne val home: Club,
      )
  broken:
    a/Club.kt:5: stale-string
    a/Boats.kt:4: stale-string
    a/Boats.kt:7: stale-string
    a/Boats.kt:11: missing-member

- name: kotlin/bean-function-behind-injection
  why: What is filled with a bean's type, or asks for its name, depends on the function that makes it.
  files:
    a/Setup.kt: |
      package a
      import java.time.Clock
      import org.springframework.context.annotation.*
      @Configuration
      class Setup {
          @Bean fun harbour(): Clock = TODO()
          @Bean fun ship(): Clock = TODO()
      }
    a/Users.kt: |
      package a
      import java.time.Clock
      import org.springframework.beans.factory.annotation.*
      import org.springframework.stereotype.Service
      @Service class Tides(@Qualifier("harbour") private val clock: Clock)
      @Service class Watch(@Qualifier("ship") private val clock: Clock)
      class Probe { @Autowired lateinit var any: Clock }
      class Plain(val clock: Clock)
  target: a/Setup.kt::Setup.harbour
  direct: ['a/Users.kt::Tides.Tides', 'a/Users.kt::Probe.any']
  never: ['a/Users.kt::Watch.Watch', 'a/Users.kt::Plain.Plain']

- name: kotlin/listener-of-a-published-event
  why: Publishing an event runs the listeners of its type.
  files:
    Welcome.kt: |
      import org.springframework.context.event.EventListener
      data class Joined(val who: String)
      data class Left(val who: String)
      class Welcome { @EventListener fun greet(event: Joined) {} }
    Signups.kt: |
      import org.springframework.context.ApplicationEventPublisher
      class Signups(private val events: ApplicationEventPublisher) {
          fun join() = events.publishEvent(Joined("a"))
          fun leave() = events.publishEvent(Left("a"))
      }
  target: Welcome.kt::Welcome.greet
  direct: ['Signups.kt::Signups.join']
  never: ['Signups.kt::Signups.leave']
