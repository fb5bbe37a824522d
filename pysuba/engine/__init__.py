"""What renders and runs the SQL: templates, DuckDB and Spark."""
