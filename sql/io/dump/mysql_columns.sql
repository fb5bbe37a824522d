{# What each column was in MySQL, which DuckDB's types cannot say. One row per column of each loaded table. #}
create schema if not exists {{ home | identifier }}.pysuba;

create table if not exists {{ home | identifier }}.pysuba.mysql_columns (
    table_name varchar not null,
    column_name varchar not null,
    mysql_type varchar not null,  -- lower case, without arguments: 'set', 'enum', 'float', 'bigint unsigned'
    collation_name varchar,       -- of text, ENUM and SET columns, with the table's default filled in
    members varchar[],            -- of a SET, in bit order, or of an ENUM
    table_definition varchar      -- on a table's first column: JSON, from which a later file of rows alone is read
);
