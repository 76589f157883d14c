- name: python/protobuf-entities-removed-without-generated-code
  why: The module is built from the schema. An outside `Boat` is another type.
  base:
    boat.proto: |
      message Boat { int32 berth_number = 1; string name = 2; }
      message Tug {}
    dock.py: |
      import boat_pb2
      from harbour import Boat

      def make():
          return boat_pb2.Boat(
              berth_number=1,
          )

      def name(boat: boat_pb2.Boat):
          return boat.name

      def other(boat: Boat):
          return boat.name

      def loose(reply):
          return reply.berth_number, reply.name

      def tug():
          return boat_pb2.Tug()
  head:
    boat.proto: "message Boat {}\n"
  never: [dock.py::other]
  broken: {}
  suspect:
    dock.py:6: stale-schema-use
    dock.py:10: stale-schema-use
    dock.py:16: stale-schema-use
    dock.py:19: stale-schema-use
