import contextlib
import socket
from urllib.parse import urlsplit

from support.servers import fetch, preview

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def test_a_busy_default_port_gives_way_to_a_later_one(project):
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):  # It is busy already, which does as well.
            held.enter_context(socket.create_server(("127.0.0.1", 8000)))
        address = held.enter_context(preview(project.write("Rain.")))
        assert urlsplit(address).hostname == "127.0.0.1"
        assert urlsplit(address).port > 8000
        assert "Rain." in fetch(address)[1]


def test_a_busy_chosen_port_is_one_clear_line(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = project.write("Rain.").spawn("serve", "--port", port)
    assert run.status == 2
    [line] = run.stderr.splitlines()
    assert f"Port {port} is in use" in line


def test_a_foreign_host_or_origin_is_refused(serve):
    address = serve("Rain.")
    port = urlsplit(address).port
    own = [{"Origin": address.rstrip("/")}, {"Host": f"localhost:{port}"}]
    foreign = [
        {"Host": f"elsewhere.invalid:{port}"},
        {"Host": f"elsewhere.invalid:{port}", "Origin": f"http://elsewhere.invalid:{port}"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
    ]
    for path, usual, welcome in [("/", {}, 200), ("/livereload.js", {}, 200), ("/livereload", UPGRADE, 101)]:
        for headers in own:
            assert fetch(address, path, usual | headers)[0] == welcome, (path, headers)
        for headers in foreign:
            status, text = fetch(address, path, usual | headers)
            assert (status, "Rain." in text) == (403, False), (path, headers)


def test_only_the_built_story_is_served(serve, project):
    private = "For the author alone."
    address = serve({"start.md": "Rain.", "_notes.txt": private, "../diary.txt": private})
    assert "Rain." in fetch(address, "/index.html")[1]
    paths = ["start.md", "_notes.txt", "content/_notes.txt", "diary.txt", "../diary.txt", "%2e%2e/diary.txt"]
    for path in [*paths, project.folder / "diary.txt"]:
        status, text = fetch(address, f"/{path}")
        assert (status, private in text) == (404, False), path
    assert not project.page.parent.exists()
