{# Keeps the rows that a reader left out beside their table, where no model takes them for evidence. #}
create table {{ home }}.main.{{ (name + "_left_out") | identifier }} as
select {{ table.columns | map("identifier") | join(", ") }}, {{ table.left_out | identifier }} as left_out
from {{ table.sql }}
where {{ table.left_out | identifier }} is not null
