"""The server's end of a connection, plain or WebSocket."""
import base64
import hashlib
import re
import socket
import struct


def listen():
    return socket.create_server(("127.0.0.1", 0))


class PlainPeer:
    def __init__(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = connection
        self.file = connection.makefile("rb")

    def send(self, data):
        self.socket.sendall(data)

    def receive(self):
        """Some bytes; none at the end."""
        return self.file.read1()

    def end(self):
        self.socket.shutdown(socket.SHUT_WR)

    def close(self):
        self.file.close()
        self.socket.close()


class WebSocketPeer(PlainPeer):
    KEY_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
    FINAL, BINARY, CLOSE = 0x80, 2, 8

    def __init__(self, connection):
        super().__init__(connection)
        head = b""
        while (line := self.file.readline()).strip():
            head += line
        key = re.search(rb"(?i)sec-websocket-key: *(\S+)", head)
        if not key:
            raise ConnectionError("no WebSocket handshake")
        accept = base64.b64encode(hashlib.sha1(key[1] + self.KEY_SUFFIX).digest())
        connection.sendall(b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                           b"Connection: Upgrade\r\nSec-WebSocket-Accept: " + accept + b"\r\n\r\n")

    def send(self, data, opcode=BINARY):
        size = len(data)
        length = (bytes([size]) if size < 126 else
                  struct.pack(">BH", 126, size) if size < 1 << 16 else
                  struct.pack(">BQ", 127, size))
        super().send(bytes([self.FINAL | opcode]) + length + data)

    def receive(self):
        """One whole message; nothing at the end."""
        head = self.file.read(2)
        if len(head) < 2 or head[0] & 15 == self.CLOSE:
            return b""
        size = head[1] & 127
        if size >= 126:
            size = int.from_bytes(self.file.read(2 if size == 126 else 8), "big")
        mask = self.file.read(4)
        data = bytes(byte ^ mask[i % 4] for i, byte in enumerate(self.file.read(size)))
        return data if head[0] & self.FINAL else data + self.receive()

    def end(self):
        self.send(struct.pack(">H", 1000), self.CLOSE)
        super().end()
