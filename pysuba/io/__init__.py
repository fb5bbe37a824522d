"""From files and dumps to tables, and from tables to files."""
