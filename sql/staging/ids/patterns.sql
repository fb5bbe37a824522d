{# How ids are written, as regular expressions that DuckDB and Spark both read. #}

{% set accessions = {
    "UniProt accessions": uniprot_accession + "(?:-[0-9]+|-PRO_[0-9]+)?",
    "Ensembl gene ids": "ENS[A-Z]*G[0-9]{6,}",
    "Ensembl protein or transcript ids": "ENS[A-Z]*[PT][0-9]{6,}",
    "AGI codes": "AT[1-5CM]G[0-9]{5}",
    "ORF names": "Y[A-P][LR][0-9]{3}[WC](?:-?[A-Z])?|Q0[0-9]{3}|SP[ABC]P?[BC][0-9A-Z]+[.][0-9]+C?",
    "RefSeq accessions": "[NXYW][MP]_[0-9]{6,}",
    "genome database ids": "FBGN[0-9]{7}|WBGENE[0-9]{8}|LOC_OS[0-9]{2}G[0-9]{5}|OS[0-9]{2}[GT][0-9]{7}",
} %}
{% set version = "(?:[.][0-9]+)?" %}
{% set accession = "(?:%s)%s" % ("|".join(accessions.values()), version) %}

{# A cell that may be more than one bare id. Letters, digits and these few marks neither join ids nor decorate one. #}
{% set not_plain = "[^A-Za-z0-9_.-]|^(?:sp|tr)_" %}

{# UniProt's sp|P12345|NAME, which some predictors write as sp_P12345_NAME. #}
{% set uniprot_entry = "(?i)^(?:sp|tr)(?:[|][^|\\s,;]+(?:[|][^|\\s,;/+]*)?|_%s(?:-[0-9]+)?_\\w+)$" % uniprot_accession %}

{# A FASTA header: its mark, or else a first word that can only be an id, and then words. #}
{% set header = "(?i)^(?:>|(?:(?:sp|tr)[|][^\\s;,]+|[^\\s;,]*[a-z][^\\s;,]*[0-9]{4}[^\\s;,]*|%s)\\s+(?:[^\\s;,(]|[(][^;]*$))"
    % accession %}
{% set ids_in_header = "^[>\\s]*\\S+|\\b(?:sp|tr)[|][^\\s;]+" %}

{# A list of accessions of one kind is a list whatever joins them. #}
{% set lists = [] %}
{% for pattern in accessions.values() %}
{% set _ = lists.append("(?:%s)%s(?:[\\s,;|/+]+(?:%s)%s)+" % (pattern, version, pattern, version)) %}
{% endfor %}
{% set accession_list = "(?i)^(?:%s)[\\s,;|]*$" % "|".join(lists) %}

{# Two names of one protein, as in a FASTA file that was made from Ensembl genes. #}
{% set gene_and_accession = "(?i)^(?:%s;%s|%s;%s)$" % (
    accessions["Ensembl gene ids"] + version, accessions["UniProt accessions"],
    accessions["UniProt accessions"], accessions["Ensembl gene ids"] + version) %}

{# The pieces of a cell that may be a list. A colon before a number, as in HGNC:5, is part of an id. #}
{% set entry_in_list = "\\b(?:sp|tr)[|][^\\s|,]+[|][^\\s|,]*" %}
{% set between_bars_or_commas = entry_in_list + "|[^|,]+" %}
{% set between_any_joints = entry_in_list + "|(?:[^\\s\u00a0|,/+:]|:[0-9])+" %}
{% set words_with_digits = "^(?:\\S*[0-9]\\S*(?:\\s+|$))+$" %}
{% set before_description = "^([^\\s(]*[0-9][^\\s(]*)(?:\\s*[(].*[)]$|\\s+\\S+\\s+\\S)" %}
{% set before_bracket = "^\\s*([\\w.-]*[0-9])[(\\[)]" %}

{# What may surround an id in a list: quotes, brackets, a database's name, and a number of copies. #}
{% set copies = "\\s*[(\\[]\\s*[x×]?[0-9?]*\\s*[)\\]]\\s*($|[\\s,|/+:\\]])" %}
{% set database = "(?:uniprot(?:kb)?(?:/[a-z-]+)?|swiss-?prot|ensembl|refseq|tair|sgd|(?:entrez|ncbi)? ?gene(?:id)?|entrez):" %}
{% set decorated = "(?i)^(?:c[(]|[\\s'\"\\[{(]|[0-9]+ ?[x×*] ?|%s)*(.*?)(?: ?[×*:][0-9]{1,2}| x[0-9]+|['\"][)]|[\\s'\"\\]}*])*$" % database %}

{% set total = "^\\s*(?:(?i:(?:grand|sub)?[ -]?totals?)|Sum|SUM|Mean|Average)(?:[\\s:(].*)?$" %}

{# What spreadsheets make of SEPT2 and MARCH1, in several languages, and of RIKEN's 2310009E13. With the month first,
   real names such as sep-1 and Oct-4 differ in having one digit. #}
{% set month = "(?:%s)[.]?" % "|".join([
    "jan|feb(?:ruary)?|f[eé]vr?|m[aä]r(?:s|z|ch)?|mrz|mrt|apr(?:il)?|a[bv]r|may|ju[nl]|aug|ago",
    "se[pt]t?(?:ember)?|o[ck]t(?:ober)?|out|ott|nov(?:ember)?|d[eé][cz](?:ember)?|dic",
]) %}
{% set date = "^(?:%s)$" % "|".join([
    "(?i:[0-3]?[0-9][.]?[-/. ]%s(?:[-/. ][0-9]{2,4})?)" % month,
    "(?i:%s[-/. ](?:0[0-9]|20[0-9]{2}))" % month,
    "(?:Feb|Mar|Apr|Sep|Oct|Okt|Nov|Dec|Dez)[- ][1-3][0-9]",
    "(?:(?:19|20)[0-9]{2}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:19|20)[0-9]{2})(?:[ T][0-9:.+Z -]+(?:[AP]M)?)?",
    "[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}",
    "[0-9]{1,2}月[0-9]{1,2}日",
    "[0-9][.,][0-9]+E[+][0-9]{2}",
]) %}
