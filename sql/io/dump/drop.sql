{# Makes way for a table of the same name. #}
drop {{ kind }} {{ table }}
