"""MCP on stdio, forwarded to a running server, so that there is one writer and one check of who may do what.

It uses the standard library alone: importing the MCP SDK would add most of a second to every start.
"""
