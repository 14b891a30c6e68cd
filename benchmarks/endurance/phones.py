"""The soak's clients, in a process of their own: nine follow the page's stream, and one never reads it.

python -m benchmarks.endurance.phones PORT

They leave when standard input ends, and print how many messages each had.
"""

import json
import socket
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection

LOOPBACK = "127.0.0.1"
READERS = 9


def _follow(port: int, counts: list[int], phone: int) -> None:
    stream, shown = HTTPConnection(LOOPBACK, port), None
    stream.request("GET", "/page/live")
    for line in stream.getresponse():
        counts[phone] += line.startswith(b"data:")
        if (reading := line.partition(b'"reading":{')[2]) and reading != shown:
            shown = reading
            with closing(HTTPConnection(LOOPBACK, port)) as picture, suppress(OSError):
                picture.request("GET", "/page/reading.jpg")
                picture.getresponse().read()


def main() -> None:
    port, counts = int(sys.argv[1]), [0] * READERS
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((LOOPBACK, port))
        stalled.sendall(f"GET /page/live HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\n\r\n".encode())
        for phone in range(READERS):
            threading.Thread(target=_follow, args=(port, counts, phone), daemon=True).start()
        while not all(counts):
            threading.Event().wait(0.05)
        print("listening", flush=True)
        sys.stdin.read()
    print(json.dumps(counts))


if __name__ == "__main__":
    main()
