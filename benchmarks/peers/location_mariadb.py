"""A naive location run on a restored dump, by the supplement's queries: location_mariadb SOCKET DATABASE OUT.parquet

They have pysuba's corrections: interactions count both ways, and co-expression tallies the neighbours' locations.
"""

import sys

import numpy as np
import polars as pl
import pymysql

from benchmarks.peers.locations import CATEGORIES, MAX_RANK, MIN_AVE
from benchmarks.peers.proteins import in_categories, naive_bayes, predictor, write_calls

PUBLICATIONS = """
    select locus, 1 << (location - 1) as mask, count(distinct paper) as amount from {} group by locus, location"""
INTERACTIONS = """
    select links.locus, suba_location + 0 as mask, count(distinct paper) as amount
    from (select locusA as locus, locusB as partner, paper from src_ppi
          union all select locusB, locusA, paper from src_ppi) as links
    join gold_std on gold_std.locus = partner
    where links.locus <> partner
    group by links.locus, suba_location"""
CLOSE = " or ".join(f"(suba_location & {mask} and ave > {MIN_AVE[name]})" for name, mask in CATEGORIES.items())
COEXPRESSION = f"""
    select locus_coex as locus, suba_location + 0 as mask, count(distinct `rank`, ave) as amount
    from gold_std straight_join atted on atted.locus = gold_std.locus
    where atted.locus <> locus_coex and `rank` >= 0 and `rank` < {MAX_RANK} and ({CLOSE})
    group by locus_coex, suba_location"""


def main(socket: str, database: str, output: str) -> None:
    cursor = pymysql.connect(unix_socket=socket, user="root", database=database).cursor()

    def fetch(query: str) -> tuple[tuple, ...]:
        cursor.execute(query)
        return cursor.fetchall()

    def masks(table: str) -> np.ndarray:
        located = f"select coalesce(suba_location + 0, 0) from tair10 left join {table} using (locus) order by locus"
        return np.array(fetch(located), dtype=np.int64)[:, 0]

    def tallies(query: str) -> tuple[str, np.ndarray]:
        sums = ", ".join(f"cast(sum(if(mask & {mask}, amount, 0)) as signed)" for mask in CATEGORIES.values())
        tallied = (
            f"select {sums} from tair10 left join ({query}) as counted using (locus) group by locus order by locus"
        )
        return "tallies", np.array(fetch(tallied), dtype=float)

    features = [
        tallies(query) for query in (*map(PUBLICATIONS.format, ("src_gfp", "src_msms")), INTERACTIONS, COEXPRESSION)
    ]
    for (table,) in fetch("show tables like 'pred%'"):
        calls = masks(table)
        overlapping = np.unique(in_categories(np.unique(calls)), axis=0).sum(axis=0).max() > 1
        features.append(predictor("multilabel" if overlapping else "categorical", calls))
    ids = pl.Series([id for (id,) in fetch("select locus from tair10 order by locus")])
    write_calls(ids, naive_bayes(features, in_categories(masks("gold_std"))), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
