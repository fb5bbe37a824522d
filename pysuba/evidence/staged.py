"""The evidence once it is in tables, which is all that fitting, evaluating and explaining need."""

from dataclasses import dataclass, field

from pysuba.engine.templates import Sql, identifier, literal
from pysuba.evidence.vocabulary import Vocabulary
from pysuba.model.categories import Categories
from pysuba.model.file import Model
from pysuba.model.source import Source
from pysuba.model.tasks import Task

LABELS = Sql("pysuba.labels")
FEATURE_ROWS = Sql("pysuba.feature_rows")


@dataclass(frozen=True)
class SourceRows:
    """Where one source's coded rows are stored, each with the reason why it is left out, or NULL."""

    number: int
    table_name: str
    lists_the_universe: bool = False  # whether they have `flipped` and `listed`, as the universe's rows do
    may_be_outside: bool = False  # whether rows outside the universe have no reason yet, and go only when sorted
    averaged_columns: list[str] | None = None  # the roles' columns, if features are the mean of orthologues'
    lacking: tuple[str, ...] = ()  # the optional roles that have no column, and so are all NULL

    @property
    def table(self) -> Sql:
        return Sql(f"pysuba.{identifier(self.table_name)}")

    @property
    def used(self) -> Sql:
        return Sql(f"(select * from {self.table} where source = {literal(self.number)} and left_out is null)")


@dataclass(frozen=True)
class Evidence:
    """Source i of `sources` is number i in the features. Nothing here is changed once it is made."""

    model: Model
    places: Categories
    rows: dict[str, SourceRows]
    vocabulary: Vocabulary
    class_sizes: dict[str, int]  # how many labelled entities of the universe are in each class
    labelled: int
    stored_inputs: list[str] = field(default_factory=list)  # the work tables that hold inputs' rows
    checksums: dict[str, str] = field(default_factory=dict)  # of the files that a kept run was made from
    notices: list[str] = field(default_factory=list)
    derived: dict[str, Source] = field(default_factory=dict)  # sources that are computed from the others
    without_derived: "Evidence | None" = None
    feature_rows: Sql = FEATURE_ROWS  # (source, entity, feature, value, flipped), with repeats
    families: str = "pysuba.families"
    groups: Sql | None = None  # the complexes and other groups that folds of pairs keep whole
    infers_labels: bool = False  # whether neighbours show labels that agreement inferred, and not the gold standard's
    stored_words: Sql | None = None  # the words that a run of format 1 kept

    @property
    def plain(self) -> "Evidence":
        """The evidence as it was staged, whatever the method."""
        return self.without_derived or self

    @property
    def read_gold(self) -> list[str]:
        """The sources whose features depend on other entities' gold labels."""
        return [] if self.infers_labels else self.model.neighbour_sources

    @property
    def unlabelled_classes(self) -> list[str]:
        return [name for name in self.categories if name not in self.class_sizes]

    @property
    def named_classes(self) -> set[str]:
        """The classes that some source speaks for by name, without the help of labels."""
        own = self.model.sources.keys() - self.model.neighbour_sources
        features = (feature for source in own for feature in self.vocabulary.features[source] if feature.row_count)
        return {part for feature in features for part in feature.name.split(",")} & set(self.categories)

    @property
    def task(self) -> Task:
        return self.model.task

    @property
    def categories(self) -> list[str]:
        return list(self.model.members)

    @property
    def sources(self) -> dict[str, Source]:
        return self.model.sources | self.derived
