- name: javascript/commonjs-exports-spread
  why: A function that moves out is still exported when its new module is spread into module.exports.
  base:
    util.js: |
      function cents(amount) {
        return Math.round(amount * 100);
      }

      module.exports = { cents };
    cart.js: |
      const { cents } = require("./util");

      function total() {
        return cents(1.5);
      }

      module.exports = { total };
  head:
    money.js: |
      function cents(amount) {
        return Math.round(amount * 100);
      }

      module.exports = { cents };
    util.js: |
      module.exports = { ...require("./money") };
  changes: {util.js::cents: moved}
  broken: {}

- name: javascript/optional-chain-in-parentheses
  why: '`(user?.home).city` throws for null, where `user?.home.city` gives undefined.'
  base:
    city.js: |
      export function city(user) {
        return user?.home.city;
      }
  head:
    city.js: |
      export function city(user) {
        return (user?.home).city;
      }
  changes:
    city.js::city: body
  broken: {}

- name: javascript/spread-moved-after-export
  why: The defaults now override `secure`.
  base:
    config.js: |
      const defaults = require('./defaults');
      module.exports = {
        ...defaults,
        secure: true,
      };
    defaults.js: |
      module.exports = { secure: false };
  head:
    config.js: |
      const defaults = require('./defaults');
      module.exports = {
        secure: true,
        ...defaults,
      };
  changes: any
  broken: {}
