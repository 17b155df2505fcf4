"""Results in words, for the terminal, the hooks and the MCP server alike."""
