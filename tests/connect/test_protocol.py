"""gRPC without a DataFrame library: other clients' ways, broken connections and bad input."""

import os
import random
import socket
import time
import uuid
from pathlib import Path

import grpc
import pyarrow as pa
import pytest
from pyspark.sql.connect import proto

SERVICE = "/spark.connect.SparkConnectService/"
TIMEOUT_SECONDS = 60
ENDLESS_ROWS = 5 * 10**10


class Client:
    def __init__(self, port):
        self.address = f"127.0.0.1:{port}"
        self.session_id = str(uuid.uuid4())
        self.connect()

    def connect(self):
        self.channel = grpc.insecure_channel(self.address, [("grpc.use_local_subchannel_pool", 1)])
        self.stub = proto.SparkConnectServiceStub(self.channel)

    def request(self, relation, reattachable=False):
        request = proto.ExecutePlanRequest(
            session_id=self.session_id, operation_id=str(uuid.uuid4()), plan={"root": relation}
        )
        if reattachable:
            request.request_options.add(reattach_options={"reattachable": True})
        return request

    def execute(self, request):
        return self.stub.ExecutePlan(request, timeout=TIMEOUT_SECONDS)

    def reattach(self, request, after):
        again = proto.ReattachExecuteRequest(
            session_id=self.session_id, operation_id=request.operation_id, last_response_id=after
        )
        return self.stub.ReattachExecute(again, timeout=TIMEOUT_SECONDS)

    def send_bytes(self, method, message):
        return list(self.channel.unary_stream(SERVICE + method)(message, timeout=TIMEOUT_SECONDS))


@pytest.fixture
def client(server):
    connected = Client(server.port)
    yield connected
    assert values(connected.execute(connected.request(numbers(2)))) == [0, 1]
    connected.channel.close()


def numbers(count):
    return proto.Relation(range={"end": count, "step": 1})


def values(responses):
    streams = [response.arrow_batch.data for response in responses if response.arrow_batch.data]
    tables = [pa.ipc.open_stream(stream).read_all() for stream in streams]
    return pa.concat_tables(tables).column(0).to_pylist()


def refusal(call, *arguments):
    with pytest.raises(grpc.RpcError) as caught:
        list(call(*arguments))
    return caught.value


def cpu_ticks(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return int(fields[13]) + int(fields[14])


def wait_until_idle(server):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    before = None
    while before != (before := cpu_ticks(server)):
        assert time.monotonic() < deadline, "the server is still at work"
        time.sleep(0.3)


def wait_until_busy(server):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    before = cpu_ticks(server)
    while cpu_ticks(server) < before + 5:
        assert time.monotonic() < deadline, "the query never started"
        time.sleep(0.01)


def test_a_small_result_takes_two_responses(client):
    rows, end = client.execute(client.request(numbers(3), reattachable=True))
    assert rows.schema.struct.fields[0].name == "id"
    assert values([rows]) == [0, 1, 2]
    assert end.HasField("result_complete")
    assert end.metrics.metrics


def test_a_command_as_spark_3_sends_it(client):
    request = client.request(numbers(0))
    request.plan.command.sql_command.sql = "set a = b"
    relation = next(client.execute(request)).sql_command_result.relation
    assert values(client.execute(client.request(relation))) == ["a"]


def test_a_query_comes_back_as_a_relation(client):
    request = client.request(numbers(0))
    request.plan.command.sql_command.input.sql.query = "select 7"
    relation = next(client.execute(request)).sql_command_result.relation
    assert values(client.execute(client.request(relation))) == [7]


def test_reattaching_after_a_broken_connection_loses_and_repeats_nothing(client):
    count = 2_000_000
    request = client.request(numbers(count), reattachable=True)
    responses = client.execute(request)
    received = [next(responses), next(responses)]
    client.channel.close()
    client.connect()
    received += client.reattach(request, after=received[-1].response_id)
    assert values(received) == list(range(count))


def test_released_responses_are_gone(client):
    request = client.request(numbers(1), reattachable=True)
    first, _ = client.execute(request)
    assert values(client.reattach(request, None)) == [0]
    assert "OPERATION_ALREADY_EXISTS" in refusal(client.execute, request).details()

    ids = {"session_id": client.session_id, "operation_id": request.operation_id}
    until = {"response_id": first.response_id}
    client.stub.ReleaseExecute(proto.ReleaseExecuteRequest(**ids, release_until=until))
    assert "POSITION_NOT_AVAILABLE" in refusal(client.reattach, request, None).details()
    client.stub.ReleaseExecute(proto.ReleaseExecuteRequest(**ids, release_all={}))
    assert "OPERATION_NOT_FOUND" in refusal(client.reattach, request, None).details()


def test_a_query_waits_for_a_slow_reader(client, server):
    responses = client.execute(client.request(numbers(ENDLESS_ROWS)))
    first = next(responses)
    wait_until_idle(server)
    assert next(responses).arrow_batch.start_offset == first.arrow_batch.row_count
    responses.cancel()


@pytest.mark.parametrize("reattachable", [False, True])
def test_a_query_ends_when_its_client_goes_away(client, server, reattachable):
    endless = proto.Relation(sql={"query": "select max(id % 7) from range(10000000000000)"})
    responses = client.execute(client.request(endless, reattachable))
    wait_until_busy(server)
    client.channel.close()
    wait_until_idle(server)
    assert responses.done()
    client.connect()


def test_the_server_stops_cleanly_in_the_middle_of_queries(start_server):
    with start_server() as server:
        client = Client(server.port)
        responses = client.execute(client.request(numbers(ENDLESS_ROWS), reattachable=True))
        next(responses)
    assert refusal(lambda: responses).code() == grpc.StatusCode.UNAVAILABLE


def test_an_unknown_call_is_refused_by_name(client):
    error = refusal(client.send_bytes, "AddArtifacts", b"")
    assert error.code() == grpc.StatusCode.UNIMPLEMENTED
    assert "AddArtifacts" in error.details()


def test_a_session_id_is_a_uuid(client):
    request = proto.ExecutePlanRequest(session_id="mine")
    assert "INVALID_HANDLE.FORMAT" in refusal(client.execute, request).details()


@pytest.mark.parametrize(
    ("relation", "cause"),
    [
        ({"filter": {}}, "a relation is missing"),
        ({"filter": {"input": numbers(1)}}, "an expression is missing"),
        ({"join": {"left": numbers(1), "right": numbers(1), "join_type": 99}}, "no known type"),
        ({"local_relation": {"data": b"no arrow"}}, "Arrow data cannot be read"),
        ({"local_relation": {"schema": '{"type": "array"}'}}, "elementType"),
        ({"common": {}}, "of an unknown kind"),
    ],
)
def test_incomplete_plans(client, relation, cause):
    assert cause in refusal(client.execute, client.request(relation)).details()


def ipc_stream(table):
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue().to_pybytes()


def local(column, schema=None):
    return {"local_relation": {"data": ipc_stream(pa.table({"a": column})), "schema": schema}}


def test_local_data_is_cast_to_its_schema(client):
    assert values(client.execute(client.request(local([1, 2], "b string")))) == ["1", "2"]


@pytest.mark.parametrize(
    ("relation", "cause"),
    [
        (local([1, None], "a long not null"), "NOT_NULL_ASSERT_VIOLATION"),
        (local([1], "a long, b long"), "names 2"),
        (local(pa.array([1], pa.uint8())), "uint8"),
        (local(pa.array([999]).cast(pa.decimal128(20)).view(pa.decimal128(2))), "digits"),
    ],
)
def test_local_data_that_does_not_fit(client, relation, cause):
    assert cause in refusal(client.execute, client.request(relation)).details()


def field(number, content):
    """A length-delimited protobuf field."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    return varint(number << 3 | 2) + varint(len(content)) + content


def number_of(message, name):
    return message.DESCRIPTOR.fields_by_name[name].number


def nested_request(client, depth):
    relation = numbers(1).SerializeToString()
    limit = proto.Limit(limit=1).SerializeToString()
    for _ in range(depth):
        limited = field(number_of(proto.Limit, "input"), relation) + limit
        relation = field(number_of(proto.Relation, "limit"), limited)
    plan = field(number_of(proto.Plan, "root"), relation)
    request = proto.ExecutePlanRequest(session_id=client.session_id).SerializeToString()
    return request + field(number_of(proto.ExecutePlanRequest, "plan"), plan)


def test_nesting_has_a_limit(client):
    responses = client.send_bytes("ExecutePlan", nested_request(client, 2000))
    assert values(map(proto.ExecutePlanResponse.FromString, responses)) == [0]
    error = refusal(client.send_bytes, "ExecutePlan", nested_request(client, 20_000))
    assert "limit of 4096 on the nesting" in error.details()


def test_size_has_a_limit(client):
    error = refusal(client.send_bytes, "ExecutePlan", bytes((128 << 20) + 1))
    assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_damaged_requests_get_an_answer(client):
    rows = local([{"x": ["some longer text", None], "y": 1}, None])
    condition = {"expression_string": {"expression": "1 < 2"}}
    request = client.request({"filter": {"input": rows, "condition": condition}})
    request.ClearField("operation_id")
    generator = random.Random(1)
    n_refused = 0
    for _ in range(1500):
        damaged = bytearray(request.SerializeToString())
        for _ in range(generator.randint(1, 3)):
            damaged[generator.randrange(len(damaged))] = generator.randrange(256)
        try:
            client.send_bytes("ExecutePlan", bytes(damaged))
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.INTERNAL
            n_refused += 1
    assert n_refused > 500


def http2_frame(kind, flags, stream, content):
    return len(content).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + content


def raw_call(connection, body):
    """What the server sends for a Config call with this body, until it ends the stream."""
    data, headers, settings, end_stream, end_headers = 0, 1, 4, 1, 4
    fields = {":method": "POST", ":scheme": "http", ":authority": "x", ":path": SERVICE + "Config"}
    block = b"".join(
        bytes([0, len(name)]) + name.encode() + bytes([len(value)]) + value.encode()
        for name, value in fields.items()
    )
    connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + http2_frame(settings, 0, 0, b""))
    connection.sendall(http2_frame(headers, end_headers, 1, block))
    connection.sendall(http2_frame(data, end_stream, 1, body))
    with connection.makefile("rb") as frames:
        while True:
            header = frames.read(9)
            content = frames.read(int.from_bytes(header[:3]))
            if header[3] == headers and header[4] & end_stream:
                return content


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", b"13"), (b"\0\0\0\0\x09abc", b"13"), (bytes(10), b"13"), (b"\1\0\0\0\0", b"12")],
    ids=["empty", "cut short", "two messages", "compressed"],
)
def test_bad_framing(client, server, body, status):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        assert b"\x02" + status in raw_call(connection, body)[:16]


def test_another_protocol_is_hung_up_on(client, server):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"HTTP" not in connection.makefile("rb").read()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_other_users_are_refused(server):
    nobody = 65534
    os.seteuid(nobody)
    try:
        connection = socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS)
    finally:
        os.seteuid(0)
    with connection:
        assert b"\x017" in raw_call(connection, bytes(5))[:16]  # PERMISSION_DENIED
