{# N: the weight of the labels in each class. One row per class and fold. #}
select class, fold, {{ exact_sum("weight") }} from {{ labels }} as labels group by class, fold
