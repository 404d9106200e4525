"""`doomtable dice`: the dice tools over MCP, with no database, no data folder and no Django."""
