"""Drops a file on a window, as a file manager does: drop_file.py WINDOW PATH.

It plays the source's part in the XDND protocol, which xdotool does not know."""

import ctypes
import sys
from ctypes import byref, c_int, c_long, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
XDND_VERSION = 5


class Event(ctypes.Structure):
    """An XEvent: the fields that all kinds share, and then the rest as words."""

    _fields_ = (
        ("type", c_int),
        ("serial", c_long),
        ("send_event", c_int),
        ("display", c_void_p),
        ("words", c_long * 24),
    )


def main(target: int, path: Path) -> None:
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = c_void_p
    display = c_void_p(xlib.XOpenDisplay(None))

    def call(name: str, *arguments: object) -> int:
        wide = (c_long(value) if isinstance(value, int) else value for value in arguments)
        return int(getattr(xlib, name)(display, *wide))

    def atom(name: str) -> int:
        return call("XInternAtom", name.encode(), 0)

    def send(kind: int, *words: int) -> None:
        call("XSendEvent", target, 0, 0, byref(Event(type=kind, words=words)))

    def receive(kind: int) -> list[int]:
        event = Event()
        while event.type != kind:
            call("XNextEvent", byref(event))
        return list(event.words)

    source = call("XCreateSimpleWindow", call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
    call("XSetSelectionOwner", atom("XdndSelection"), source, 0)
    uri_list = atom("text/uri-list")
    send(CLIENT_MESSAGE, target, atom("XdndEnter"), 32, source, XDND_VERSION << 24, uri_list)
    send(CLIENT_MESSAGE, target, atom("XdndDrop"), 32, source)

    _, requestor, selection, kind, place, time = receive(SELECTION_REQUEST)[:6]
    uri = f"{path.resolve().as_uri()}\r\n".encode()
    call("XChangeProperty", requestor, place, kind, 8, 0, uri, len(uri))
    send(SELECTION_NOTIFY, requestor, selection, kind, place, time)
    receive(CLIENT_MESSAGE)  # XdndFinished


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
