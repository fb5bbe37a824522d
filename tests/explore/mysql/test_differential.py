"""MariaDB judges the dialect: on the supplement's queries, on generated ones, and on those the generator leaves out."""

import os
from pathlib import Path

import pymysql
import pytest

from pysuba.errors import PysubaError
from pysuba.explore.mysql import translate
from tests.explore.mysql.generator import generate
from tests.explore.mysql.judge import Judge

SEEDS = int(os.environ.get("PYSUBA_MYSQL_SEEDS", "600"))
WRITTEN = [query.strip() for query in Path(__file__).with_name("queries.sql").read_text("utf8").split(";\n")[:-1]]


def test_the_supplements_queries_run_as_they_are(mariadb, shared):
    folder = shared / "mysql" / "queries"
    queries = sorted(folder.glob("*.sql"))
    assert len(queries) == 10
    with Judge.loaded(mariadb, "supplement", folder / "dump.sql.gz") as judge:
        for query in queries:
            judge.check(query.read_text())
            names, rows = judge.ours(query.read_text())
            header, *expected = query.with_suffix(".expected.tsv").read_text().splitlines()
            assert names == header.split("\t")
            assert sorted("\t".join("NULL" if cell is None else str(cell) for cell in row) for row in rows) == sorted(
                expected
            )


def test_generated_queries_agree_and_few_are_refused(judge):
    refused, invalid, answered = [], [], 0
    for seed in range(SEEDS):
        query, merges_spellings = generate(seed)
        try:
            answered += bool(judge.theirs(query)[1])
            judge.check(query, any_spelling=merges_spellings)
        except pymysql.Error as error:
            invalid.append(f"{error}: {query}")
        except PysubaError as error:
            refused.append(f"{error}: {query}")
    assert len(refused) <= 0.01 * SEEDS, refused
    assert len(invalid) <= 0.04 * SEEDS, invalid
    assert answered >= 0.8 * SEEDS


@pytest.mark.parametrize("query", WRITTEN, ids=lambda query: query[:50])
def test_written_queries_agree(judge, query):
    judge.check(query)


LATIN1 = bytes(code for code in range(32, 256) if code not in b"\x81\x8d\x8f\x90\x9d").decode("cp1252")
LATIN = "".join(map(chr, range(32, 0x180)))
PLAIN = "".join(map(chr, range(32, 127))) + "ÀàÉéÎîÑñÖöÜüÇçŠšß"


@pytest.mark.parametrize(
    ("collation", "letters"),
    [
        ("latin1_swedish_ci", LATIN1),
        ("latin1_bin", LATIN1),
        ("utf8mb4_general_ci", LATIN + "αΑβΒжЖ"),
        ("utf8mb4_general_nopad_ci", LATIN),
        ("utf8mb4_bin", LATIN),
        ("utf8mb4_unicode_ci", PLAIN),
        ("utf8mb4_unicode_520_ci", PLAIN),
        ("utf8mb4_uca1400_ai_ci", PLAIN),
    ],
    ids=lambda each: each[:24] if each[0] != " " else "",
)
def test_every_letter_sorts_and_changes_case_as_in_mariadb(mariadb, tmp_path, collation, letters):
    words = [*letters, "", "a ", "a b", "ab", "ss"]
    rows = ",".join(f"({number},'{pymysql.converters.escape_string(word)}')" for number, word in enumerate(words))
    dump = tmp_path / "words.sql"
    dump.write_text(
        f"CREATE TABLE w (id int, s varchar(9) COLLATE {collation});\nINSERT INTO w VALUES {rows};\n", "utf8"
    )
    with Judge.loaded(mariadb, "words", dump) as judge:
        judge.check("select id, s, dense_rank() over (order by s), upper(s), lower(s), length(s) from w order by id")


@pytest.mark.parametrize(
    "query",
    [
        "select * from protein join report using (locus)",
        "select * from protein p left join report r on p.locus = r.code and p.place & r.site",
        "select * from protein p, report r where p.locus = r.locus",
        "select * from protein where locus in (select locus from report)",
    ],
)
def test_joins_that_ignore_case_are_hash_joins(judge, query):
    [statement] = translate(judge.db, query)
    plan = judge.db.rows(f"explain (format json) {statement}")[0][1]
    assert "HASH_JOIN" in plan and "NL_JOIN" not in plan and "NESTED_LOOP" not in plan
