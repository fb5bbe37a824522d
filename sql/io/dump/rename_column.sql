{# Moves a column out of the way of DuckDB's own `rowid`, or back. #}
alter table {{ table }} rename column {{ old | identifier }} to {{ new | identifier }}
