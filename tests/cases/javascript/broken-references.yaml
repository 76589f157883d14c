- name: javascript/members-from-mixins-and-proxies
  why: Classes can gain members in many ways at run time.
  base:
    doc.js: |
      function Doc() {}
      Doc.prototype.save = function () {}
      module.exports = Doc
  head:
    m.js: |
      const Doc = require('./doc')
      const { EventEmitter } = require('events')
      function Model() {}
      Model.prototype.__proto__ = Doc.prototype
      function A() {}
      A.prototype.x = function () {}
      for (const i in EventEmitter.prototype) { A[i] = A.prototype[i] = EventEmitter.prototype[i] }
      class B {}
      Object.setPrototypeOf(B.prototype, EventEmitter.prototype)
      class C {}
      mixin(C)
      function mixin(k) { ['go'].forEach(n => { k.prototype[n] = function () {} }) }
      class D {}
      Object.defineProperty(D.prototype, 'zed', { value() {} })
      class E { constructor(o) { Object.assign(this, o) } }
      class F { constructor() { return new Proxy(this, {}) } }
      class G {}
      function use() {
        new Model().save()
        new A().on('x')
        new B().emit('x')
        new C().go()
        new D().zed()
        new E({}).foo()
        new F().bar()
        const g = new G(); plug(g); g.plugged()
      }
      function plug(o) { Object.defineProperty(o, 'plugged', { value() {} }) }
  changes: {m.js: added}
  broken: {}

- name: javascript/jsdoc-typed
  why: JSDoc gives a parameter its type.
  base:
    a.js: |
      export class K { m() { return 1 } }
    c.js: |
      import { K } from './a.js'
      /** @param {K} k */
      export function g(k) { return k.m() }
  head:
    a.js: |
      export class K { m() { return 2 } }
  changes: {'a.js::K.m': body}
  reaches: {'c.js::g': 1}
  broken: {}
