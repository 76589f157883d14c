- name: java/method-gone-from-a-class-with-generated-members
  why: A generated constructor and logger add no methods, so a call to one that the service lost is broken.
  base:
    src/main/java/pay/Refunds.java: |
      package pay;

      import lombok.RequiredArgsConstructor;
      import lombok.extern.slf4j.Slf4j;
      import org.springframework.stereotype.Service;

      @Service
      @Slf4j
      @RequiredArgsConstructor
      public class Refunds {
        private final String gateway;

        public void issue(long id) {}
      }
    src/main/java/pay/RefundApi.java: |
      package pay;

      public class RefundApi {
        private Refunds refunds;

        public void post(long id) {
          refunds.issue(id);
        }
      }
  head:
    src/main/java/pay/Refunds.java: |
      package pay;

      import lombok.RequiredArgsConstructor;
      import lombok.extern.slf4j.Slf4j;
      import org.springframework.stereotype.Service;

      @Service
      @Slf4j
      @RequiredArgsConstructor
      public class Refunds {
        private final String gateway;
      }
  changes:
    src/main/java/pay/Refunds.java::Refunds.issue: removed
  reaches:
    src/main/java/pay/RefundApi.java::RefundApi.post: 1
  broken:
    src/main/java/pay/RefundApi.java:7: missing-member

- name: java/field-set-through-a-generated-builder
  why: A generated builder's method sets the field of its name.
  files:
    src/main/java/zoo/Animal.java: |
      package zoo;

      import lombok.Builder;
      import lombok.Data;

      @Data
      @Builder
      public class Animal {
        private String name;
        private int weight;
      }
    src/main/java/zoo/Intake.java: |
      package zoo;

      public class Intake {
        Animal admit() {
          return Animal.builder().name("a").weight(3).build();
        }

        int read(Animal a) {
          return a.getWeight();
        }
      }
  target: src/main/java/zoo/Animal.java::Animal.weight
  direct: ['src/main/java/zoo/Intake.java::Intake.admit', 'src/main/java/zoo/Intake.java::Intake.read']

- name: java/listener-of-a-published-event
  why: Publishing an event runs the listeners of its type, so the publisher depends on them.
  files:
    src/main/java/club/Joined.java: |
      package club;

      public record Joined(String who) {}
    src/main/java/club/Left.java: |
      package club;

      public record Left(String who) {}
    src/main/java/club/Welcome.java: |
      package club;

      import org.springframework.context.event.EventListener;

      public class Welcome {
        @EventListener
        public void greet(Joined event) {}
      }
    src/main/java/club/Signups.java: |
      package club;

      import org.springframework.context.ApplicationEventPublisher;

      public class Signups {
        private ApplicationEventPublisher events;

        void join() {
          events.publishEvent(new Joined("a"));
        }

        void leave() {
          events.publishEvent(new Left("a"));
        }
      }
  target: src/main/java/club/Welcome.java::Welcome.greet
  direct: ['src/main/java/club/Signups.java::Signups.join']
  never: ['src/main/java/club/Signups.java::Signups.leave']

- name: java/entity-from-a-framework-repository
  why: What a repository's inherited finder returns has the entity type that the repository names.
  files:
    src/main/java/lab/Sample.java: |
      package lab;

      public class Sample {
        public void discard() {}
      }
    src/main/java/lab/Samples.java: |
      package lab;

      import org.springframework.data.jpa.repository.JpaRepository;

      public interface Samples extends JpaRepository<Sample, Long> {}
    src/main/java/lab/Cleanup.java: |
      package lab;

      public class Cleanup {
        private Samples samples;

        void one(long id) {
          var sample = samples.findById(id).orElseThrow();
          sample.discard();
        }

        void all() {
          samples.findAll().forEach(s -> s.discard());
        }
      }
  target: src/main/java/lab/Sample.java::Sample.discard
  direct: ['src/main/java/lab/Cleanup.java::Cleanup.one', 'src/main/java/lab/Cleanup.java::Cleanup.all']

- name: java/entity-field-renamed-under-queries-and-mappings
  why: Derived queries, JPQL and mappings name fields. SQL, and a method that brings its own query, do not.
  base:
    a/Boat.java: |
      package a;
      import javax.persistence.*;
      @Entity class Boat { @Id Long id; String berth; boolean checkedIn; @ManyToOne Club club; }
    a/Club.java: |
      package a;
      import java.util.List;
      import jakarta.persistence.*;
      @Entity class Club {
        @OneToMany(mappedBy = "club")
        @OrderBy("id ASC, berth DESC")
        List<Boat> boats;
        String town;
      }
    a/Boats.java: |
      package a;
      import java.util.List;
      import org.springframework.data.jpa.repository.*;
      interface Boats extends JpaRepository<Boat, Long> {
        List<Boat> findDistinctByBerthIsNotNullAndCheckedIn(boolean in);
        List<Boat> findTop3ByClubTownIgnoreCaseOrderByIdDesc(String town);
        @Query("select b from Club c join c.boats b "
            + "where c.town = 'b.berth' "
            + "and b.berth = :berth")
        List<Boat> findByBerth(String berth);
        @Query(value = "select * from Boat b where b.berth = ?1", nativeQuery = true)
        List<Boat> raw(String berth);
        @EntityGraph(attributePaths = {"club"})
        List<Boat> findAll();
        default Boat findByBerthOrNull(String berth) { return null; }
        long countByCheckedInTrue();
      }
    a/Search.java: |
      package a;
      import jakarta.persistence.EntityManager;
      import jakarta.persistence.criteria.Root;
      class Search {
        Object all(EntityManager em) {
          return em.createQuery("""
              select b from Boat b
              order by b.berth""", Boat.class).getResultList();
        }
        Object path(Root<Boat> root) { return root.get("berth"); }
        Object bare(EntityManager em) { return em.createQuery("from Boat where berth is null order by id desc"); }
        void form(Boat boat, org.springframework.validation.BindingResult errors) { errors.rejectValue("berth", "x"); }
      }
  head:
    a/Boat.java: |
      package a;
      import javax.persistence.*;
      @Entity class Boat { @Id Long id; String mooring; boolean checkedIn; @ManyToOne Club home; }
  broken:
    a/Club.java:5: stale-string
    a/Boats.java:5: stale-string
    a/Boats.java:6: stale-string
    a/Boats.java:9: stale-string
    a/Boats.java:13: stale-string
  suspect:
    a/Club.java:6: stale-string
    a/Search.java:8: stale-string
    a/Search.java:10: stale-string
    a/Search.java:11: stale-string
    a/Search.java:12: stale-string

- name: java/repository-loses-a-finder
  why: The inherited finders are known, so a call of the repository's own is broken, and theirs are not.
  base:
    a/Boat.java: "package a; class Boat { String berth; void moor() {} }"
    a/Boats.java: |
      package a;
      import org.springframework.data.jpa.repository.JpaRepository;
      interface Boats extends JpaRepository<Boat, Long> { Boat findByBerth(String berth); }
    a/Use.java: |
      package a;
      class Use { Boat one(Boats boats) { return boats.findByBerth("a"); } }
  head:
    a/Boats.java: |
      package a;
      import org.springframework.data.jpa.repository.JpaRepository;
      interface Boats extends JpaRepository<Boat, Long> {}
    a/More.java: |
      package a;
      import java.util.List;
      import org.springframework.data.domain.*;
      class More {
        List<Boat> all(Boats boats, Pageable page) {
          boats.flush(); boats.deleteAllInBatch(); boats.deleteById(1L); boats.saveAndFlush(new Boat()).moor();
          Page<Boat> some = boats.findAll(page);
          some.getTotalPages(); boats.findAll(PageRequest.of(0, 5)).getContent().get(0).moor();
          return boats.findAll(Sort.by("berth"));
        }
      }
  broken:
    a/Use.java:2: missing-member

- name: java/bean-method-behind-injection
  why: What is filled with a bean's type, or asks for its name, depends on the method that makes it.
  files:
    a/Setup.java: |
      package a;
      import java.time.Clock;
      import org.springframework.context.annotation.*;
      @Configuration class Setup { @Bean Clock harbour() { return null; } @Bean Clock ship() { return null; } }
    a/Users.java: |
      package a;
      import java.time.Clock;
      import org.springframework.beans.factory.annotation.*;
      import org.springframework.stereotype.Service;
      @Service class Tides { Tides(@Qualifier("harbour") Clock clock) {} }
      @Service class Watch { Watch(@Qualifier("ship") Clock clock) {} }
      @Service @lombok.RequiredArgsConstructor class Log { private final Clock harbour; }
      class Probe { @Autowired Clock any; }
      class Plain { Plain(Clock clock) {} }
  target: a/Setup.java::Setup.harbour
  direct: [a/Users.java::Tides.Tides, a/Users.java::Log, a/Users.java::Probe.any]
  never: [a/Users.java::Watch.Watch, a/Users.java::Plain.Plain]

- name: java/bean-renamed-under-a-qualifier
  why: A bean goes by its method's name, unless its annotation keeps the old one.
  base:
    a/Setup.java: |
      package a;
      import org.springframework.context.annotation.Bean;
      class Setup { @Bean Object harbour() { return 1; } @Bean Object ship() { return 2; } }
    a/Tides.java: |
      package a;
      import org.springframework.beans.factory.annotation.Qualifier;
      class Tides {
        void one(@Qualifier("harbour") Object clock) {}
        void other(@Qualifier("ship") Object clock) {}
      }
  head:
    a/Setup.java: |
      package a;
      import org.springframework.context.annotation.Bean;
      class Setup { @Bean Object port() { return 1; } @Bean("ship") Object vessel() { return 2; } }
  broken: {}
  suspect:
    a/Tides.java:4: stale-string

- name: java/hooks-and-listeners-edited
  why: A class depends on its life-cycle methods, and a publisher on the one overload that takes its event.
  base:
    a/Till.java: |
      package a;
      import org.springframework.context.event.EventListener;
      class Till { @javax.annotation.PostConstruct void open() { } }
      class Slip { @jakarta.persistence.PrePersist void stamp() { } }
      class Ears { @EventListener void on(Till event) { } @EventListener void on(Slip event) {} }
      class Timer { @org.springframework.scheduling.annotation.Scheduled(fixedRate = 1) void tick() { } }
    a/Shop.java: |
      package a;
      import org.springframework.context.ApplicationContext;
      class Shop {
        void till(ApplicationContext context, Till till) { context.publishEvent(till); }
        void other(ApplicationContext context) { context.publishEvent(new Shop()); }
      }
  head:
    a/Till.java: |
      package a;
      import org.springframework.context.event.EventListener;
      class Till { @javax.annotation.PostConstruct void open() { hashCode(); } }
      class Slip { @jakarta.persistence.PrePersist void stamp() { hashCode(); } }
      class Ears { @EventListener void on(Till event) { hashCode(); } @EventListener void on(Slip event) {} }
      class Timer { @org.springframework.scheduling.annotation.Scheduled(fixedRate = 1) void tick() { hashCode(); } }
  reaches: {a/Till.java::Till: 1, a/Till.java::Slip: 1, a/Shop.java::Shop.till: 1}
  never: [a/Shop.java::Shop.other]
  broken: {}

- name: java/injected-class-is-no-component-any-more
  why: Nothing fills the constructor once the only provider is gone. One that a method now provides is still there.
  base:
    a/Parts.java: |
      package a;
      import org.springframework.stereotype.Service;
      interface Mail {}
      interface Till {}
      @Service class Post implements Mail {}
      @Service class Cash implements Till {}
    a/Shop.java: |
      package a;
      import org.springframework.beans.factory.annotation.Autowired;
      class Shop {
        @Autowired Mail mail;
        @Autowired Till till;
      }
  head:
    a/Parts.java: |
      package a;
      import org.springframework.context.annotation.Bean;
      interface Mail {}
      interface Till {}
      class Post implements Mail {}
      class Cash implements Till {}
      class Setup { @Bean Cash cash() { return new Cash(); } }
  broken: {}
  suspect:
    a/Shop.java:4: missing-provider

- name: java/property-that-a-sort-names
  why: The repository that is given the sort says whose property it is.
  base:
    src/main/java/a/Book.java: |
      package a;
      import jakarta.persistence.*;
      @Entity public class Book { @Id Long id; String releasedOn; }
    src/main/java/a/Books.java: |
      package a;
      import java.util.*;
      import org.springframework.data.jpa.repository.*;
      public interface Books extends JpaRepository<Book, Long> {
        List<Book> findTop3ByIdGreaterThanOrderByReleasedOnDesc(Long id);
      }
    src/main/java/a/Shelf.java: |
      package a;
      import org.springframework.data.domain.Sort;
      class Shelf {
        Books books;
        Object all() { return books.findAll(Sort.by("releasedOn").descending()); }
      }
  head:
    src/main/java/a/Book.java: |
      package a;
      import jakarta.persistence.*;
      @Entity public class Book { @Id Long id; String published; }
  broken:
    src/main/java/a/Books.java:5: stale-string
  suspect:
    src/main/java/a/Shelf.java:5: stale-string
