"""Commands: parse, wire together, report errors."""
