import pytest

from gate.languages.protobuf import read_proto

SOURCE = """syntax = "proto3";
package shop.v1;
option go_package = "example.com/shop;shop";
option java_multiple_files = true;
// message Gone {}
message Order {
  option deprecated = true;
  optional string user_id = 1 [(rules).text = {min: 1}];
  map<string, Order> parts = 2;
  oneof payment { int32 card = 3; }
  message Line { enum State { OPEN = 0; } }
}
service Till {
  rpc Pay(stream Order) returns (Order) { option (http) = { get: "/pay" }; }
}
"""


@pytest.mark.parametrize("source", [SOURCE, "\ufeff" + SOURCE.replace("\n", "\r\n")], ids=["clean", "bom-crlf"])
def test_reads_what_a_proto_file_declares(source):
    proto = read_proto("shop.proto", source)
    assert proto.package == "shop.v1"
    assert proto.options == {"go_package": "example.com/shop;shop", "java_multiple_files": "true"}
    assert [f"{found.kind} {'.'.join(found.path)}" for found in proto.definitions] == [
        "message Order",
        "field Order.user_id",
        "field Order.parts",
        "oneof Order.payment",
        "field Order.card",
        "message Order.Line",
        "enum Order.Line.State",
        "value Order.Line.State.OPEN",
        "service Till",
        "method Till.Pay",
    ]
