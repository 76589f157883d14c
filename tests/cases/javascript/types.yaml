- name: javascript/reads-behind-untyped-parameters
  why: JavaScript has no types to check, but a class or a literal says what a value has.
  base:
    auth.js: |
      export class User { isBoss() {} }
      export class Claims { allows() {} }
      export function verify() { return new User() }
      export function settings() { return { retries: 3, delay: 1 } }
    guard.js: |
      export function admit(who) {
        return who.isBoss()
      }
      export const retry = (options) => {
        console.log(options.delay)
        return options.retries + 1
      }
      export function lenient(who) {
        return typeof who === 'string' || who.isBoss()
      }
    app.js: |
      import { settings, verify } from './auth'
      import { admit, lenient, retry } from './guard'
      export const page = () => [admit(verify()), lenient(verify()), retry(settings())]
  head:
    auth.js: |
      export class User { isBoss() {} }
      export class Claims { allows() {} }
      export function verify() { return new Claims() }
      export function settings() { return { attempts: 3, delay: 1 } }
  broken: {}
  suspect:
    guard.js:2: untyped-parameter
    guard.js:6: untyped-parameter
