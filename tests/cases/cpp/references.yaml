- name: cpp/containers-and-smart-pointers
  why: Elements of containers and what smart pointers hold have their types.
  files:
    a.cpp: |
      #include <map>
      struct Job { void run() {} };
      struct Task { void run() {} };
      void loop(std::vector<std::unique_ptr<Job>>& jobs) { for (const auto& job : jobs) job->run(); }
      void keyed(std::map<int, Job>& jobs) { jobs.find(1)->second.run(); }
      void bound(std::map<Task, Job>& jobs) { for (auto& [task, job] : jobs) job.run(); }
      void keys(std::map<Task, Job>& jobs) { for (auto& [task, job] : jobs) task.run(); }
      void made() { auto job = std::make_shared<Job>(); (*job).run(); }
      void indexed(std::vector<Task>* tasks) { (*tasks)[0].run(); }
  target: a.cpp::Job.run
  direct: ['a.cpp::loop', 'a.cpp::keyed', 'a.cpp::bound', 'a.cpp::made']
  never: ['a.cpp::keys', 'a.cpp::indexed']

- name: cpp/template-members
  why: A template gives its argument to what its methods return, and its members may be defined outside it.
  files:
    a.hpp: |
      template <class T> struct Box { T& get(); };
      template <class T> T& Box<T>::get() { return *new T; }
    a.cpp: |
      #include "a.hpp"
      struct Cat { void eat() {} };
      struct Dog { void eat() {} };
      using Basket = Box<Cat>;
      void cats(Basket b) { b.get().eat(); }
      void dogs(Box<Dog> b) { b.get().eat(); }
  target: a.cpp::Cat.eat
  direct: ['a.cpp::cats']
  never: ['a.cpp::dogs']

- name: cpp/export-macro-before-class-name
  why: An export macro between the class keyword and the class name must not stop the class and its methods from being recognised.
  files:
    session.h: |
      #pragma once

      #define CORE_API

      class CORE_API Session {
      public:
          bool ready();
      };
    session.cpp: |
      #include "session.h"

      bool Session::ready() { return true; }
    app.cpp: |
      #include "session.h"

      struct Printer {
          bool ready() { return false; }
      };

      bool can_send(Session *session) { return session->ready(); }

      bool can_print(Printer *printer) { return printer->ready(); }
  target: session.cpp::Session.ready
  direct: [app.cpp::can_send]
  never: [app.cpp::can_print]
