{# The spellings of a run that was kept in format 1, with `scored` worked out from its universe. #}
select spelling, protein, id, problem, protein in ({{ task.sql.proteins() }}) as scored
from pysuba.spellings
