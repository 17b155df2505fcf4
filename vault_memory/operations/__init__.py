"""What the command line, the MCP server, the page and the Python API can do to a vault. They only word the results."""
