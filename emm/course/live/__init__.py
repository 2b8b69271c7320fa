"""The course in a browser, on Pyodide."""
