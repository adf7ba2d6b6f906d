"""Small media files that a browser can really decode."""

import io
import wave


def picture(width=120, height=80):
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="teal"/></svg>'.encode()


def silence(seconds=1):
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * seconds)
    return data.getvalue()


def box(name, body):
    """One part of an MP4."""
    return (len(body) + 8).to_bytes(4) + name.encode() + body


def film(*formats):
    """Only the index of an MP4, with a track in each of these formats. It does not play."""
    tracks = b""
    for name in formats:
        track = box("stsd", bytes(4) + (1).to_bytes(4) + box(name.decode(), bytes(78)))
        for container in ("stbl", "minf", "mdia", "trak"):
            track = box(container, track)
        tracks += track
    return box("ftyp", b"isom" + bytes(4)) + box("moov", tracks)


def drawing(body, attributes="", prolog=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{prolog}<svg {spaces} width="200" height="100" {attributes}>{body}</svg>'.encode()
