- name: javascript/named-export-removed
  why: Importing a name that a module no longer exports fails when the module is linked.
  base:
    text.mjs: |
      export function slug(title) {
        return title.toLowerCase();
      }

      export function shout(title) {
        return title.toUpperCase();
      }
    blog.mjs: |
      import { slug } from "./text.mjs";

      export function url() {
        return "/" + slug("A");
      }
    banner.mjs: |
      import { shout } from "./text.mjs";

      export function banner() {
        return shout("a");
      }
  head:
    text.mjs: |
      export function shout(title) {
        return title.toUpperCase();
      }
  changes: {text.mjs::slug: removed}
  reaches: {blog.mjs::url: 1}
  never: [banner.mjs::banner]
  broken:
    blog.mjs:1: missing-name

- name: javascript/commonjs-export-removed
  why: Calling a member that is gone from a plain module.exports literal throws.
  base:
    text.js: |
      function slug(title) {
        return title.toLowerCase();
      }

      function shout(title) {
        return title.toUpperCase();
      }

      module.exports = { slug, shout };
    blog.js: |
      const text = require("./text");

      function url() {
        return "/" + text.slug("A");
      }

      function banner() {
        return text.shout("a");
      }

      module.exports = { url, banner };
  head:
    text.js: |
      function shout(title) {
        return title.toUpperCase();
      }

      module.exports = { shout };
  changes: {text.js::slug: removed}
  reaches: {blog.js::url: 1}
  never: [blog.js::banner]
  broken:
    blog.js:4: missing-name

- name: javascript/required-file-renamed
  why: A require of a file that was renamed is reported at the require.
  base:
    lib/util.js: |
      function cents(amount) {
        return Math.round(amount * 100);
      }

      module.exports = { cents };
    cart.js: |
      const { cents } = require("./lib/util");

      function total() {
        return cents(1.5);
      }

      module.exports = { total };
  head:
    lib/util.js: null
    lib/money.js: |
      function cents(amount) {
        return Math.round(amount * 100);
      }

      module.exports = { cents };
  changes: {lib/util.js::cents: moved}
  broken:
    cart.js:1: missing-module

- name: javascript/destructured-require
  why: A function exported under another name and taken from require by destructuring or member access must keep its callers.
  files:
    lib/hash.js: |
      function digest(text) {
        return text.length;
      }

      exports.checksum = digest;
    lib/mail.js: |
      function digest(posts) {
        return posts.join("\n");
      }

      module.exports = { digest };
    app.js: |
      const hash = require("./lib/hash");
      const { checksum: sum } = require("./lib/hash");
      const { digest } = require("./lib/mail");

      function etag(body) {
        return sum(body);
      }

      function cacheKey(url) {
        return hash.checksum(url);
      }

      function weekly(posts) {
        return digest(posts);
      }
  target: lib/hash.js::digest
  direct: [app.js::etag, app.js::cacheKey]
  never: [app.js::weekly]

- name: javascript/require-inside-function
  why: A require written inside a function is a dependency of that function alone.
  files:
    db.js: |
      function reset() {}

      module.exports = { reset };
    cache.js: |
      function reset() {}

      module.exports = { reset };
    admin.js: |
      function wipe() {
        const { reset } = require("./db");
        reset();
      }

      function wipeQuickly() {
        require("./db").reset();
      }

      function flush() {
        const { reset } = require("./cache");
        reset();
      }
  target: db.js::reset
  direct: [admin.js::wipe, admin.js::wipeQuickly]
  never: [admin.js::flush]

- name: javascript/directory-index-gathers-modules
  why: A directory index that spreads or nests other modules in its exports must lead to the module that defines the function.
  files:
    helpers/strings.js: |
      function pad(text) {
        return " " + text;
      }

      module.exports = { pad };
    helpers/numbers.js: |
      function pad(value) {
        return "0" + value;
      }

      module.exports = { pad };
    helpers/index.js: |
      module.exports = {
        ...require("./strings"),
        numbers: require("./numbers"),
      };
    view.js: |
      const { pad, numbers } = require("./helpers");

      function title(text) {
        return pad(text);
      }

      function minute(value) {
        return numbers.pad(value);
      }
  target: helpers/strings.js::pad
  direct: [view.js::title]
  never: [view.js::minute]
