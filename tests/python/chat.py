"""A minoduel client that takes a seat in a room and chats, written from docs/protocol.md alone.

usage: python3 chat.py ws://127.0.0.1:7770/ws ROOM NAME [LINE...]

It says each LINE, and prints what happens in the room until it is stopped.
"""

import secrets
import sys
import time
from collections.abc import Callable
from typing import TypeVar

from noise.connection import NoiseConnection
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

T = TypeVar("T")

SUBPROTOCOL = "minoduel.v3"
MAX_NOISE_BYTES = 65_535
WIDTHS = {251: 2, 252: 4, 253: 8}

# The numbers of the variants that it uses, an enum to a line.
REQUEST, HELLO, PING = 0, 1, 2
ANSWER, CLOSED, WELCOME, ENTERED, LEFT, ROOM, CHAT = 0, 1, 3, 7, 9, 10, 13
ENTER, ROOM_REQUEST = 0, 4
SAY = 0
GUEST = 1
PLAY = 0
ERR = 1

NONE = FALSE = EMPTY = b"\0"
SOME = b"\1"


def number(value: int) -> bytes:
    if value < 251:
        return bytes([value])
    marker, width = next(it for it in WIDTHS.items() if value < 256 ** it[1])
    return bytes([marker]) + value.to_bytes(width, "little")


def text(value: str) -> bytes:
    encoded = value.encode()
    return number(len(encoded)) + encoded


class Reader:
    """Takes values from the front of a message."""

    def __init__(self, message: bytes) -> None:
        self.rest = message

    def take(self, count: int) -> bytes:
        taken, self.rest = self.rest[:count], self.rest[count:]
        if len(taken) < count:
            raise ValueError("a message ends too soon")
        return taken

    def byte(self) -> int:
        return self.take(1)[0]

    def number(self) -> int:
        first = self.byte()
        return int.from_bytes(self.take(WIDTHS[first]), "little") if first in WIDTHS else first

    def text(self) -> str:
        return self.take(self.number()).decode()

    def optional(self, read: Callable[[], T]) -> T | None:
        return read() if self.byte() else None

    def items(self, read: Callable[[], T]) -> list[T]:
        return [read() for _ in range(self.number())]

    def fields(self) -> dict[str, str]:
        return dict(self.items(lambda: (self.text(), self.text())))

    def member(self) -> str:
        self.number()  # the player's id
        return self.text()

    def seat(self) -> str:
        name = self.member()
        self.take(3)  # bot, connected, ready
        self.optional(self.number)  # ready_within
        self.number()  # wins
        self.fields()  # handicap
        self.optional(lambda: self.take(2))  # team
        return name

    def seats_of_room(self) -> list[str | None]:
        self.number()  # revision
        self.fields()  # options
        self.fields()  # rules
        self.take(2)  # locked, is_booked
        self.optional(self.number)  # owner
        self.byte()  # playing
        self.optional(self.number)  # starts_in
        return self.items(lambda: self.optional(self.seat))


class Channel:
    """The encrypted connection."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.noise = NoiseConnection.from_name(b"Noise_NX_25519_ChaChaPoly_SHA256")
        self.noise.set_as_initiator()
        self.noise.set_prologue(SUBPROTOCOL.encode())
        self.noise.start_handshake()
        socket.send(self.noise.write_message())
        info = Reader(bytes(self.noise.read_message(socket.recv(decode=False))))
        info.optional(info.number)  # id
        self.server_name = info.text()

    def send(self, *parts: bytes) -> None:
        self.socket.send(self.noise.encrypt(b"".join(parts)))

    def receive(self, timeout: float) -> Reader:
        frame = self.socket.recv(timeout, decode=False)
        parts = (frame[at : at + MAX_NOISE_BYTES] for at in range(0, len(frame), MAX_NOISE_BYTES))
        return Reader(b"".join(map(self.noise.decrypt, parts)))


def show(message: Reader) -> None:
    """Prints a message, or exits if it is a refusal. Kinds that it has no use for are skipped."""
    kind = message.number()
    if kind == ANSWER:
        request = message.number()
        if message.number() == ERR:
            sys.exit(f"request {request} got refusal {message.number()}")
        print(f"request {request} is done")
    elif kind in (CLOSED, LEFT):
        sys.exit(f"put out with refusal {message.number()}")
    elif kind == WELCOME:
        message.number()  # the player's id
        print("welcome,", message.optional(message.text))
    elif kind == ENTERED:
        print(f"in {message.text()} as {message.member()}")
    elif kind == ROOM:
        print("seats:", ", ".join(name or "free" for name in message.seats_of_room()))
    elif kind == CHAT:
        print(f"{message.member()}: {message.text()}")


def chat(channel: Channel, room: str, name: str, lines: list[str]) -> None:
    print("connected to", channel.server_name)
    token, device, client = (secrets.token_bytes(16) for _ in range(3))
    channel.send(number(HELLO), number(GUEST), text(name), token, device, client, NONE, NONE, NONE)

    setup = EMPTY + NONE
    enter = number(ENTER) + SOME + text(room) + number(PLAY) + NONE + setup + FALSE + FALSE
    said = [number(ROOM_REQUEST) + number(SAY) + text(line) for line in lines]
    for request_id, request in enumerate([enter, *said]):
        channel.send(number(REQUEST), number(request_id), request)

    next_ping = time.monotonic()
    while True:
        now = time.monotonic()
        if now >= next_ping:
            channel.send(number(PING), number(0), NONE)
            next_ping = now + 1
        try:
            show(channel.receive(next_ping - now))
        except TimeoutError:
            continue
        sys.stdout.flush()


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    url, room, name, *lines = sys.argv[1:]
    try:
        with connect(url, subprotocols=[Subprotocol(SUBPROTOCOL)], proxy=None) as socket:
            chat(Channel(socket), room, name, lines)
    except (OSError, WebSocketException) as error:
        sys.exit(f"{url}: {error}")


if __name__ == "__main__":
    main()
