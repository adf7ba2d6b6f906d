"""A finger and a pen, through Chromium's own input pipeline, with the methods of `page.mouse`."""

from support.reader import centre, part


class _Pointer:
    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)
        self.x = self.y = 0
        self.is_down = False

    def move(self, x, y, steps=1):
        for left in range(steps, 0, -1):
            self.x += (x - self.x) / left
            self.y += (y - self.y) / left
            self.send("move")

    def down(self):
        self.is_down = True
        self.send("down")

    def up(self):
        self.is_down = False
        self.send("up")


class Finger(_Pointer):
    def cancel(self):
        self.is_down = False
        self.send("cancel")

    def send(self, action):
        if action == "move" and not self.is_down:
            return
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd", "cancel": "touchCancel"}[action]
        points = [{"x": self.x, "y": self.y}] if self.is_down else []
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class Pen(_Pointer):
    def send(self, action):
        event = {
            "type": {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[action],
            "pointerType": "pen",
            "x": self.x,
            "y": self.y,
            "button": "left" if self.is_down or action == "up" else "none",
            "buttons": int(self.is_down),
        }
        self.session.send("Input.dispatchMouseEvent", event)


def carry(page, pointer, start, end, by="grip"):
    """Takes the item at one position by this part, and holds it over another without letting go."""
    x, y = centre(part(page, by).nth(start))
    _, target = centre(part(page, "item").nth(end))
    pointer.move(x, y)
    pointer.down()
    pointer.move(x, target, steps=5)
