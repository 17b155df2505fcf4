"""Thin ways in to the library: the command line, hooks, the MCP server and the page."""
