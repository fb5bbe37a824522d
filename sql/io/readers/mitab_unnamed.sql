{# Whether there are interactions, yet no interactor has an identifier in the chosen namespace. #}
select count(*) > 0 and count(a) + count(b) = 0 from {{ table }}
