"""MCP on stdio, forwarded to a running server, so that there is one writer and one check of who may do what."""
