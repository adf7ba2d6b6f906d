"""Imports a file as a project's story."""


def imported(project, name, content):
    (project.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return project.ssg("import", name, ".", "--format", "json")


def text_of(project):
    return "\n".join(file.read_text("utf-8") for file in sorted(project.content.rglob("*.md")))
