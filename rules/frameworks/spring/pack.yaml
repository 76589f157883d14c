name: Spring
language: java
imports: [org.springframework]
# These may be written with their packages, and no import.
words: [Component, Service, Controller, Bean, EventListener]
---
closed:
  - types: [org.springframework.beans.factory.InitializingBean, org.springframework.beans.factory.DisposableBean,
            org.springframework.beans.factory.SmartInitializingSingleton, org.springframework.context.ApplicationContextAware]
  - types: [org.springframework.context.ApplicationListener]
    unlisted: [supportsAsyncExecution, forPayload]
  - types: [org.springframework.context.ApplicationEvent]
    unlisted: [source, getSource, getTimestamp]
  - types: [org.springframework.web.servlet.HandlerInterceptor]
    unlisted: [preHandle, postHandle, afterCompletion]

containers:
  - components:
      - org.springframework.stereotype.Component
      - org.springframework.stereotype.Service
      - org.springframework.stereotype.Repository
      - org.springframework.stereotype.Controller
      - org.springframework.context.annotation.Configuration
      - org.springframework.web.bind.annotation.RestController
      - org.springframework.web.bind.annotation.ControllerAdvice
      - org.springframework.web.bind.annotation.RestControllerAdvice
    providers: [org.springframework.context.annotation.Bean]
    injected: [org.springframework.beans.factory.annotation.Autowired, jakarta.inject.Inject, "*.annotation.Resource"]
    qualifiers: [org.springframework.beans.factory.annotation.Qualifier, jakarta.inject.Named, "*.annotation.Resource"]
    named: [argument.0, argument.value, argument.name]
    inert: [lombok.*, lombok.extern.*.*, "*.transaction.Transactional", org.springframework.transaction.annotation.Transactional]
    in_templates: "@"

events:
  - by_type: true
    handlers:
      - decorated:
          - org.springframework.context.event.EventListener
          - org.springframework.transaction.event.TransactionalEventListener
          - org.springframework.modulith.events.ApplicationModuleListener
        key: [argument.0, argument.classes, argument.value, parameter.0]
      - {bases: [org.springframework.context.ApplicationListener], key: [base.0], handler: [itself.onApplicationEvent]}
    publishers:
      - calls:
          - org.springframework.context.ApplicationEventPublisher.publishEvent
          - org.springframework.data.domain.AbstractAggregateRoot.registerEvent
          - org.springframework.data.domain.AbstractAggregateRoot.andEvent
        key: [argument.0]

hooks:
  - decorated:
      - org.springframework.web.bind.annotation.ModelAttribute
      - org.springframework.web.bind.annotation.InitBinder
      - org.springframework.web.bind.annotation.ExceptionHandler
  - bases:
      - org.springframework.beans.factory.InitializingBean
      - org.springframework.beans.factory.DisposableBean
      - org.springframework.beans.factory.SmartInitializingSingleton
      - org.springframework.context.ApplicationContextAware
      - org.springframework.context.Lifecycle
    overrides: true
  - {bases: [org.springframework.web.servlet.HandlerInterceptor], members: [preHandle, postHandle, afterCompletion]}
  - {bases: [org.springframework.web.filter.OncePerRequestFilter], members: [doFilterInternal, shouldNotFilter]}
  - {bases: [org.springframework.validation.Validator], members: [supports, validate]}
  - {bases: [org.springframework.format.Formatter], members: [parse, print]}
  - {bases: [org.springframework.core.convert.converter.Converter], members: [convert]}

entry_points:
  # A single `@Scheduled` is in rules/entry_points/java.yaml.
  - {kind: task, decorated: [org.springframework.scheduling.annotation.Schedules]}

properties:
  # The errors are about a parameter of the handler, which stands before them.
  - calls: [org.springframework.validation.BindingResult.rejectValue, org.springframework.validation.Errors.rejectValue]
    at: [argument.0]
    of: [parameter.0, parameter.1, parameter.2]
    getters: [get, is]

views:
  - controllers: [org.springframework.stereotype.Controller]
    calls: [org.springframework.web.servlet.ModelAndView, org.springframework.web.servlet.ModelAndView.setViewName]
    paths: ["{name}.html", "{name}"]
    adders: [addAttribute, addObject, put, set, setAttribute, ModelAndView]
    attributes: [org.springframework.web.bind.annotation.ModelAttribute]
