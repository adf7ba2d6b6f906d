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
