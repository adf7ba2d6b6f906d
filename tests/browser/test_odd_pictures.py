"""Pictures that are damaged, unusual or able to run a script, as a browser shows them."""

import base64
import io
import re
import zlib

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from support.photos import SECRET, opened, saved, scenery
from support.samples import drawing

PHOTO = scenery((60, 40))
PNG = saved(PHOTO, "PNG")
MIDDLE = '<rect x="80" y="30" width="40" height="40" fill="teal"/>'
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
RUN = "localStorage.ran=1"
WHOLE = '<rect width="200" height="100"/>'


def with_chunk(name, body, damage=0, png=PNG):
    chunk = len(body).to_bytes(4) + name + body + (zlib.crc32(name + body) ^ damage).to_bytes(4)
    return png[:33] + chunk + png[33:]


def plain(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def holding(kind, content):
    return drawing(f'<image href="data:image/{kind};base64,{base64.b64encode(content).decode()}"/>{MIDDLE}')


def with_notes_after_overlong_pixels():
    png, notes = plain(PHOTO, "PNG"), with_chunk(b"eXIf", SECRET)[33:51]
    return png[:33] + (len(png) + 99).to_bytes(4) + png[37:-12] + notes + png[-12:]


WHOLE_PICTURES = {
    "text-checksum.png": with_chunk(b"tEXt", b"a\0Secret", 1),
    "exif-checksum.png": with_chunk(b"eXIf", SECRET, 1),
    "turned.png": with_chunk(b"zTXt", b"a\0\1Secret", png=saved(PHOTO, "PNG", 6)),
    "resolution.png": with_chunk(b"pHYs", b"\0"),
    "overlong.png": with_notes_after_overlong_pixels(),
    "icon.png": plain(PHOTO, "ICO"),
    "cursor.png": b"\0\0\2" + plain(PHOTO, "ICO", bitmap_format="bmp")[3:],
    "icon.svg": holding("x-icon", plain(PHOTO, "ICO", bitmap_format="bmp")),
    "not-utf-16.svg": drawing(MIDDLE, prolog='<?xml version="1.0" encoding="utf-16"?>'),
    "not-ascii.svg": drawing(f"{MIDDLE}<text>é</text>", prolog='<?xml version="1.0" encoding="ascii"?>'),
    "entity.svg": drawing(
        f"{MIDDLE}<text>&nbsp;</text>",
        prolog='<!DOCTYPE svg PUBLIC "-//W3C//DTD XHTML 1.1 plus MathML 2.0 plus SVG 1.1//EN" "a.dtd">',
    ),
}
FLAWED_PICTURES = {
    **{f"cut.{kind}": saved(scenery((300, 200)), kind)[:-1500] for kind in ("jpeg", "png", "gif", "bmp")},
    "gamma.png": with_chunk(b"gAMA", b"\0"),
    "tall.png": saved(Image.new("L", (900, 33_000)), "PNG", compress_level=1),
    "tall.jpeg": saved(Image.new("L", (900, 33_000))),
    "unknown.svg": holding("x-emf", SECRET),
}
SHOWN = """async address => {
    const picture = Object.assign(new Image(), { src: address });
    await new Promise(done => picture.onload = picture.onerror = done);
    const canvas = new OffscreenCanvas(20, 20).getContext("2d");
    if (picture.naturalWidth) canvas.drawImage(picture, 0, 0, 20, 20);
    const painted = canvas.getImageData(0, 0, 20, 20).data.some(Boolean);
    return { painted, isWide: picture.naturalWidth > picture.naturalHeight };
}"""


@pytest.mark.sweep
def test_what_a_browser_shows_builds_and_tells_nothing(project, page):
    files = WHOLE_PICTURES | FLAWED_PICTURES
    found = project.diagnostics({**files, "start.md": "\n".join(f"![A]({name})" for name in files)})
    assert [(one["severity"], one["code"], one["message"].split()[0]) for one in found] == [
        ("warning", "bad-media", name) for name in FLAWED_PICTURES
    ]
    addresses = re.findall(r'url\("(data:image/[^;"]+;base64,[^"]+)', project.page.read_text("utf-8"))
    for (name, content), address in zip(files.items(), addresses, strict=True):
        kind = name.rpartition(".")[2].replace("svg", "svg+xml")
        original = page.evaluate(SHOWN, f"data:image/{kind};base64,{base64.b64encode(content).decode()}")
        assert original["painted"] and page.evaluate(SHOWN, address) == original, name
        published = base64.b64decode(address.partition(",")[2])
        assert SECRET not in published and base64.b64encode(SECRET) not in published, name


def white_letters_and_an_emblem():
    picture = Image.new("RGBA", (200, 100))
    ImageDraw.Draw(picture).ellipse((5, 20, 65, 80), "#d22")
    for left in (80, 130, 160):
        picture.paste("white", (left, 30, left + 22, 70))
    return saved(picture, "PNG")


INK = '<path d="M80 30h30v40H80z" {}/>'
LEGIBLE = {
    "adaptive.svg": drawing(
        INK.format('style="fill: light-dark(#000, #fff)"'), 'style="color-scheme: light dark"'
    ),
    "query.svg": drawing(
        "<style>@media (prefers-color-scheme: dark) { path { fill: #fff } }</style>" + INK.format("")
    ),
    "half-adaptive.svg": drawing(INK.format('style="fill: light-dark(#000, #fff)"')),
    "emblem.svg": drawing('<circle cx="30" cy="50" r="25" fill="#d22"/>' + INK.format('fill="#fff"')),
    "emblem.png": white_letters_and_an_emblem(),
    "linked.svg": drawing('<image href="black.png" x="80" y="30" width="40" height="40"/>'),
}


@pytest.mark.parametrize("system", ["light", "dark"])
@pytest.mark.parametrize("chosen", ["light", "dark"])
@pytest.mark.sweep
def test_ink_stands_out_from_what_is_behind_it(read, page, system, chosen):
    page.emulate_media(color_scheme=system)
    text = "\n\n".join(f"![{name}]({name})" for name in LEGIBLE)
    read({**LEGIBLE, "black.png": plain(Image.new("L", (9, 9)), "PNG"), "start.md": text})
    page.evaluate("scheme => document.documentElement.dataset.scheme = scheme", chosen)
    for name in LEGIBLE:
        shown = page.get_by_alt_text(name, exact=True)
        expect(shown).to_have_js_property("naturalWidth", 200)
        seen = opened(shown.screenshot()).convert("L")
        assert abs(seen.getpixel((95, 50)) - seen.getpixel((95, 10))) > 200, name


SCRIPTED = [
    drawing(f"<script>{RUN}</script>"),
    drawing(f'<s:script xmlns:s="http://www.w3.org/2000/svg">{RUN}</s:script>'),
    drawing(f"<script {XHTML}>{RUN}</script>"),
    drawing(WHOLE, f'onload="{RUN}"'),
    drawing(f'<rect width="200" height="100" onclick="{RUN}"/>'),
    drawing(f'<a xlink:href=" java&#9;script:{RUN}">{WHOLE}</a>'),
    drawing(f'<a><set attributeName="href" to="javascript:{RUN}"/>{WHOLE}</a>'),
    drawing(f'<foreignObject width="9" height="9"><iframe {XHTML} src="javascript:{RUN}"/></foreignObject>'),
    drawing("&a;", prolog=f'<!DOCTYPE svg [<!ENTITY a "&#60;g/>"><!ATTLIST svg onload CDATA "{RUN}">]>'),
    drawing(f"<script>{RUN}</script>").decode().encode("utf-16"),
]
RISKY_IN_OTHER_BROWSERS = [
    drawing(WHOLE, prolog='<?xml-stylesheet type="text/xsl" href="#a"?>'),
    drawing('<use href="data:image/svg+xml,%3Csvg/%3E#a"/>'),
    drawing('<use><set attributeName="xlink:href" to="data:image/svg+xml,%3Csvg/%3E#a"/></use>'),
    drawing(f'<g><set attributeName="onclick" to="{RUN}"/></g>'),
    drawing(f'<math xmlns="http://www.w3.org/1998/Math/MathML" href="javascript:{RUN}"/>'),
]


def test_no_drawing_can_run_a_script_on_the_authors_site(project, site, page):
    def open_and_press(address):
        page.goto(address)
        page.mouse.click(50, 50)

    drawings = [*SCRIPTED, *RISKY_IN_OTHER_BROWSERS]
    files = {f"{number}.svg": content for number, content in enumerate(drawings)}
    files["holder.svg"] = drawing('<image href="3.svg" width="200" height="100"/>')
    text = " ".join(f"![A]({name})" for name in files)
    assert project.write({**files, "start.md": text}).ssg("build", "--media-folder").status == 0
    [holder] = project.page.parent.glob("media/*")
    open_and_press(f"{site}media/{holder.name}")
    page.goto(site)
    for shown in page.get_by_alt_text("A").all():
        shown.scroll_into_view_if_needed()
        expect(shown).to_have_js_property("naturalWidth", 200)
    assert page.evaluate("localStorage.ran") is None
    # Each does run if it is published as it was written.
    for number, content in enumerate(SCRIPTED):
        (project.page.parent / f"{number}.svg").write_bytes(content)
        open_and_press(f"{site}{number}.svg")
        page.wait_for_function("localStorage.ran && delete localStorage.ran")
