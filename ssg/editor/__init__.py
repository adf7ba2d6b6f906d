"""The editor: one front end, in `web/`, over a `Workbench` that runs on this computer or under Pyodide."""
