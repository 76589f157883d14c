- name: typescript/real-break-beside-protobuf-output
  why: Only a module that a .proto file gives rise to is excused.
  base:
    proto/order.proto: |
      syntax = "proto3";
      message Order {}
  head:
    src/use.ts: |
      import { Order } from "./order_pb";
      import { Refund } from "./refund_pb";
      export const both = [Order, Refund];
  broken: {"src/use.ts:2": missing-module}
