"""Random MySQL queries over tables.sql."""

import random
import re

# Each <symbol> is replaced by one of its alternatives. Those of a symbol_leaf end the recursion.
GRAMMAR = {
    "int_leaf": "p.n ; r.n ; p.id ; r.rid ; p.n ; 0 ; 1 ; 2 ; 3 ; -2 ; 10 ; null ; true",
    "int": """<int> + <int> ; <int> - <int> ; <int> * <int> ; (<int>) ; -(<int>) ; <exact> div <exact> ; <int> % <int> ;
        mod(<int>, <int>) ; (<test>) ; abs(<int>) ; sign(<number>) ; if(<test>, <int>, <int>) ; ifnull(<int>, <int>) ;
        nullif(<int>, <int>) ; least(<int>, <int>) ; length(<text>) ; char_length(<text>) ; locate(<word>, <text>) ;
        instr(<text>, <word>) ; find_in_set(<word>, <set>) ; find_in_set(<text>, <text>) ; bit_count(<bits>) ;
        find_in_set(<text>, <set>) ; field(<text>, <word>, <word>) ; cast(<number> as signed) ; year(p.seen) ;
        cast(<text> as signed) ; round(<int>, -1) ; datediff(p.seen, '2020-02-01') ; floor(<exact>) ; ceil(<exact>) ;
        case <text> when <word> then <int> when <word> then <int> end ; (p.grade + 0) ; (<set> + 0) ;
        (select count(*) from report x where x.locus = <text>) ; (select max(x.n) from protein x where x.id < <int>)""",
    "bits_leaf": """p.place ; r.site ; p.bits ; p.n ; r.n ; r.paper ; 1 ; 2 ; 6 ; 63 ; 0x1238 ; 0x0A ; 0b101 ; p.mass ;
        p.score""",
    "bits": """<bits> & <bits> ; <bits> | <bits> ; <bits> ^ <bits> ; <bits> << <bits> ; <bits> >> <bits> ; ~(<bits>) ;
        ~<bits_leaf> ; (<bits>) ; 1 << <int> ; cast(<int> as unsigned)""",
    "mask": "<bits> | 0 ; <bits> & <bits> ; <bits> << 1 ; p.bits ; r.paper",
    "exact_leaf": "p.mass ; p.mass ; 1.5 ; .8 ; 0.125 ; -2.50 ; <int_leaf> ; <int_leaf>",
    "exact": """<int> ; <exact> + <exact> ; <exact> - <exact> ; <exact> * <exact> ; <exact> % <exact> ; (<exact>) ;
        round(<ratio>, 1) ; round(<ratio>) ; truncate(<ratio>, 2) ; coalesce(<exact>, <exact>) ; abs(<exact>) ;
        case when <test> then <exact> else <exact> end ; greatest(<exact>, <exact>) ; cast(<exact> as decimal(4, 1))""",
    "ratio": "<exact> / <exact_leaf> ; <int> / <int> * 100 ; <exact> ; <int_leaf> / 7 + <exact_leaf> / 3",
    "real_leaf": "p.ave ; p.ave ; p.score ; p.share ; 8e-1",
    "real": """<real> + <exact> ; <real> * <real> ; <real> / <exact_leaf> ; -(<real>) ; round(<real>, 1) ;
        round(<real>) ; floor(<real>) ; sqrt(<real>) ; ln(<real>) ; log10(<exact>) ; pow(<real>, 2) ;
        ifnull(<real>, <exact>) ; if(<test>, <real>, <real>) ; (<text> + 0) ; abs(<real>) ; <real> % 2 ;
        truncate(<real>, 1) ; log(2, <exact>)""",
    "number": "<int> ; <exact> ; <real> ; <ratio>",
    "set": "p.place ; r.site",
    "word": """'at1g01' ; 'AT1G01 ' ; 'cytosol' ; 'PLASTID' ; 'plastid' ; 'golgi' ; 'nucleus' ; 'plastid,cytosol' ; '' ;
        'high' ; 'muller' ; 'é' ; "m" ; '12' ; _latin1'Golgi' ; _utf8mb4'emile' ; 'it\\'s' ; 'b'""",
    "pattern": """'at%' ; '%G0_' ; '%\\_%' ; '%\\%' ; 'm_ller' ; '%ü%' ; '%cytosol%' ; 'e%' ; '' ;
        concat('%', <word>, '%')""",
    "text_leaf": "p.locus ; p.locus ; r.locus ; r.locus ; r.code ; p.grade ; <set> ; <word>",
    "text": """concat(<text>, <text>) ; concat(<text>, '-', <exact>) ; concat_ws('/', <text>, <text>, <int>) ;
        upper(<text>) ; lower(<text>) ; left(<text>, <int>) ; right(<text>, <int>) ; substring(<text>, <int>) ;
        trim(<text>) ; substr(<text>, <int>, <int>) ; rtrim(<text>) ; trim(leading 'A' from <text>) ;
        replace(<text>, <word>, <word>) ; substring_index(<text>, ',', <int_leaf>) ; lpad(<text>, <int_leaf>, '0') ;
        ifnull(<text>, <word>) ; if(<test>, <text>, <text>) ; coalesce(<text>, <int>) ; if(<test>, <ratio>, <word>) ;
        nullif(<text>, <word>) ; cast(<ratio> as char) ; concat(round(<real>, 2), '%') ; concat(p.seen) ;
        (select x.place from protein x where x.id = r.rid)""",
    "is": "= ; = ; <> ; != ; < ; <= ; > ; >= ; <=>",
    "not": " ; not",
    "test_leaf": """<text> <is> <text> ; <text> <is> <word> ; <number> <is> <number> ; <real_leaf> <is> .8 ;
        <bits> <is> <int> ; <set> <is> <word> ; <set> <is> <int> ; <set> & <bits> ; <text> <not> like <pattern> ;
        <number> ; p.grade <is> <int>""",
    "test": """<test_leaf> ; <test_leaf> ; <test_leaf> ; <test> and <test> ; <test> or <test> ; <test> || <test> ;
        (not <test>) ; <test> xor <test> ; !(<test>) ; (<test>) is <not> true ; <text> is <not> null ;
        <number> is <not> null ; <text> <not> in (<word>, <word>, <text>) ; <number> <not> in (<exact>, <exact>) ;
        <set> in ('golgi', 1) ; <number> <not> between <exact> and <number> ; <text> between <word> and <word> ;
        <text> <is> <int> ; <text> <not> regexp '^a.*[0-9]$' ; binary left(p.locus, 1) = 'a' ;
        r.locus collate utf8mb4_bin <is> <text> ; p.seen <is> '2020-01-31' ; <int> = <int> < <int> ;
        (p.n, p.locus) = (r.n, r.locus) ; <text> ;
        <text> <not> in (select x.locus from report x where x.rid > <int_leaf>) ;
        <set> in (select x.site from report x) ;
        <not> exists (select 1 from protein x where x.locus = r.locus and x.n > <int_leaf>) ;
        <int> > all (select x.n from report x where x.rid < 3)""",
    "any": "<number> ; <number> ; <text> ; <text> ; <mask> ; <test> ; <set>",
    "key": "<text_leaf> ; <text> ; <set> ; p.grade ; (<int>) + 0 ; p.mass ; (<test>) + 0",
    "total": """count(*) ; count(<any>) ; count(distinct <key>) ; count(distinct <key>, <key>) ; sum(<exact>) ;
        sum(<test>) ; sum(<real>) ; sum(distinct <int>) ; avg(<exact>) ; avg(<real>) ; round(avg(<int>), 2) ;
        min(<exact>) ; max(<real>) ; 100 * sum(<test>) / count(*) ; bit_or(<bits>) ; bit_and(<bits>) ; sum(<set>) ;
        std(<real_leaf>)""",
    "summary": """<total> ; <total> ; <total> ; min(<text>) ; max(<text>) ; max(p.seen) ; max(<set> & 6) ;
        group_concat(<text> order by p.id, r.rid) ; group_concat(distinct r.locus order by r.locus desc separator '|') ;
        group_concat(distinct p.place order by p.place)""",
    "window": """row_number() over (partition by <key> order by p.id, r.rid) ; rank() over (order by <key> <way>) ;
        dense_rank() over (partition by <key> order by <key>) ; sum(<exact>) over (order by <key> <way>) ;
        count(*) over (partition by <key>) ; lag(<text>) over (order by p.id, r.rid) ;
        ntile(3) over (order by p.id, r.rid) ;
        avg(<int>) over (order by p.id, r.rid rows between 1 preceding and current row) ;
        cume_dist() over (order by <key>)""",
    "way": " ; asc ; desc",
    "side": " ; inner ; left ; left outer ; right",
    "p": """protein p ; protein as p ; protein p ; (select * from protein) p ;
        (select * from protein order by id limit 11) p ; (select distinct * from protein) p""",
    "from": """from <p> <side> join report r using (locus) ; from <p> <side> join report r on p.id = r.rid ;
        from <p>, report r ; from <p> <side> join report r on p.locus = r.code ;
        from <p> <side> join report r on p.place & r.site""",
    "rows": "<from> ; <from> ; <from> where <test>",
    "limit": " ; limit 5 ; limit 2, 7 ; limit 4 offset 1",
}

# Any of a group's spellings ('a', 'A') may stand for it, so these are compared ignoring case and accents.
GROUPING = """
    select <key> as k, <summary>, <summary> <rows> group by k ;
    select <summary>, <summary> <rows> ;
    select <key> k, <key> j, <total> t <rows> group by 1, j having t > <exact_leaf> or k is null ;
    select p.id, p.locus, p.place, <summary> <rows> group by p.id having count(*) > 1 order by p.id desc <limit> ;
    select <key> k, count(*) c, sum(count(*)) over () <rows> group by k order by c <way>, k <way> <limit> ;
    select distinct <key>, <key>, p.ave <rows> ;
    select <text>, <exact> <rows> union select <text>, <int> <rows> ;
    select k, k & 3, c from (select <set> k, <total> c <rows> group by k) g order by k <way>"""
PLAIN = """
    select p.id, r.rid, <any>, <any> <rows> ;
    select <any>, <any>, <any> <rows> ;
    select p.id, r.rid <from> where <test> ;
    select * <rows> ;
    select p.id, r.rid, <key> k <rows> order by k <way>, 1, r.rid <limit> ;
    select p.id, r.rid, <window> <rows> ;
    select <number> v, <text> <rows> union all (select <number>, <text> <rows>) ;
    with c as (select p.id, <set> s, <text> t, <exact> e <rows>)
        select s, s + 0, t, e * 2 from c where s & 5 or t = <word> ;
    select p.id, <exact> e <rows> having e > 1 ;
    select p.id, r.rid <from> where (p.locus, p.n) in (select locus, n from report)"""


def alternatives(rule):
    return [" ".join(each.split()) for each in rule.split(";")]


def generate(seed):
    """A query, and whether it merges different spellings."""
    chance = random.Random(seed)

    def expand(text, depth):
        def fill(match):
            symbol = match[1]
            if f"{symbol}_leaf" in GRAMMAR and chance.random() < 0.1 + depth * 0.25:
                symbol += "_leaf"
            deeper = depth + (f"{symbol}_leaf" in GRAMMAR)
            return expand(chance.choice(alternatives(GRAMMAR[symbol])), deeper)

        return re.sub(r"<(\w+)>", fill, text)

    merges = chance.random() < 0.4
    return expand(chance.choice(alternatives(GROUPING if merges else PLAIN)), 0), merges
