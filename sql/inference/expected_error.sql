{# How many calls reach the threshold, and the share of them that their own probabilities expect to be wrong. One row. #}
select count(*), avg(1 - probability) from {{ calls }} as calls where probability >= {{ threshold }}
