"""Twine files, as its editor and its compilers write them."""

import html
import json

IFID = "D674C58C-DEFA-4F70-B7A2-27742230C0FC"


def twee(format, passages):
    """A passage's name may be followed by its tags. One text is the passage Start."""
    data = json.dumps({"ifid": IFID, "format": format, "format-version": "3.3.9", "start": "Start"})
    own = {"Start": passages} if isinstance(passages, str) else passages
    every = {"StoryTitle": "The Mill", "StoryData": data, **own}
    return "".join(f":: {name}\n{text}\n\n\n" for name, text in every.items())


def archive(format, passages):
    """It starts at the first."""
    data = "".join(
        f'<tw-passagedata pid="{number}" name="{html.escape(name)}" tags="">'
        f"{html.escape(text)}</tw-passagedata>"
        for number, (name, text) in enumerate(passages.items(), 1)
    )
    head = f'name="The Mill" startnode="1" ifid="{IFID}" format="{format}" format-version="3.3.9" hidden'
    return f'<tw-storydata {head}><style role="stylesheet"></style>{data}</tw-storydata>'


def published(format, passages):
    engine = "<script>document.querySelector('<tw-storydata name=\"' + name + '\">')</script>"
    return (
        f"<!DOCTYPE html><html><head>{engine}</head><body>{archive(format, passages)}{engine}</body></html>"
    )
