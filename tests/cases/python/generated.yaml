- name: python/new-import-of-a-compiled-module
  why: An extension module that the project's build names, and git ignores, is not missing.
  base:
    .gitignore: |
      *.so
      target/
    pyproject.toml: |
      [build-system]
      requires = ["maturin"]
      build-backend = "maturin"

      [project]
      name = "lens"

      [tool.maturin]
      python-source = "python"
      module-name = "lens._engine"
    python/lens/__init__.py: ''
  head:
    python/lens/filters.py: |
      from lens._engine import sharpen

      def crisp(image):
          return sharpen(image)
  broken: {}

- name: python/break-beside-generated-modules
  why: What the build names is excused in every form of import, and nothing else is.
  base:
    .gitignore: "*.so\n"
    setup.py: "setup(ext_modules=[Extension('lens._fast', ['fast.c'])])\n"
    proto/shop.proto: "syntax = \"proto3\";\nmessage Item {}\n"
    lens/__init__.py: ""
  head:
    lens/use.py: |
      from . import _fast
      from ._fast import run
      from lens.gen import shop_pb2
      from lens.gen.shop_pb2 import Item
      from lens._slow import walk
      from lens.cart_pb2 import Cart
  broken: {"lens/use.py:5": missing-module, "lens/use.py:6": missing-module}
