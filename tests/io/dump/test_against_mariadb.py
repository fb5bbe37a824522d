"""Every cell must be what a real MariaDB restores from the same file."""

import random
import subprocess

import pytest

from tests.io.dump.support import assert_as_mariadb, assert_same, load, restored

SHARED_DUMPS = [
    *(f"dumps/{name}" for name in ("countries.sql", "world-latin1.sql.gz")),
    *(f"awkward/{name}.sql" for name in ("binary-hex", "binary-raw", "hand-written", "literals")),
    *(f"awkward/strings-{name}.sql" for name in ("latin1-one-line", "utf8-row-per-line")),
    "queries/dump.sql.gz",
]
CASES = {
    "numbers": """
        create table t (a tinyint, b bigint unsigned, c mediumint, d decimal(5,2), e float, f double, g float(6,2),
            h real, i float(30), j decimal, k float unsigned, l int(5) zerofill, m bool);
        insert into t values (-128, 18446744073709551615, -8388608, 1.005, 0.8, 1e-300, 1.005, .1, .1, 2.5, 1, 7, true),
            (+1, '12', 2.5, '-1.005', 16777217, -.5E+3, -2.675, 1., 3, -0.5, 0, 007, FALSE),
            (-2.5, 1e3, '7.5', 1e2, 1e-40, 123456789012345678901, 0.125, 0x10, b'11', 0.49, null, nUlL, 1);""",
    "dates": """
        create table t (a date, b datetime, c datetime(3), d timestamp(6) null, e time, f time(2), g year);
        insert into t values
            ('2024-02-29', '2024-12-31 23:59:59.9', '1969-1-2 3:04:05.6789', '2001-01-01', '838:59:59',
                '-1:02:03.456', 0),
            ('1000-01-01 10:00:00', '9999-12-31T01:02', 20240102030405, null, '-00:00:01.9', '12:30', '0'),
            (20240102, '0001-01-01', null, '2020-01-01 00:00:00.1234567', null, '100:00:00', 69), (null, null, null,
            null, null, null, '1999');""",
    "time zones": """
        create table t (a timestamp null, b datetime);
        set @before = @@time_zone, time_zone = '-03:30';
        insert into t values ('2020-01-01 23:00:00', '2020-01-01 23:00:00');
        set @@session.time_zone = "+10:00"; insert into t values ('2020-01-01 03:00:00', null);
        set time_zone = @before; insert into t values ('2020-06-01 03:00:00', null);""",
    "padding": """
        create table t (a char(4), b varchar(3), c binary(3), d varbinary(3), e char(2) character set binary, f char);
        insert into t values ('a  ', 'é  ', 'a', 'a ', 'x', 'é'), (' é\\t', 'abc   ', '', 0x00, null, ' '),
            (12, -1, 7, 1.5, 0x6162, 0);""",
    "members": """
        create table t (a enum('x', 'It''s ', '2', 'a\\\\b'), b set('Golgi', 'b c', '4', 'é'), c set('a','A') binary);
        insert into t values ('X', 'b c,GOLGI', 'A'), (2, 5, 'a,A'), ('2', '4', ''), ('it\\'s  ', 'É,é', 3),
            ('a\\\\b', '9', null), ('1', 'Golgi ', 0);""",
    "wide set": "create table t (a set({})); insert into t values ('m63'), ('m0,m63'), (18446744073709551615);".format(
        ",".join(f"'m{bit}'" for bit in range(64))
    ),
    "literals": """
        create table t (a text character set latin1, b text, c blob, d bit(64));
        insert into t values (0xE980, 0xC3A9, 0xF, 0xFFFFFFFFFFFFFFFF),
            (_utf8mb4 0xC3A9, _latin1 X'E9', b'100000000', 5),
            (_utf8'é', N'é', _binary"a""b'", 'a'), ("a,b);", _latin1'é', x'', b''), ('é', "\\"", 'é', true);""",
    "defaults": """
        create table t (a int default -1, b varchar(9) not null default 'it''s', c set('x','y') default 'y',
            d bit(3) default b'101', e text, f enum('p','q') not null, g decimal(4,1) default '2.25', h int default (3),
            i varchar(9) default _utf8mb4'default', j varchar(9) default 'default', k date default '2020-01-02');
        insert into t (e) values ('only'), (null); insert into t values (); insert into t () values (), ();
        insert into t (F, `b`, a) values ('q', default, 4), (default, 'z', DEFAULT);
        set sql_mode = ''; create table u (a int not null, b text not null, c int); insert into u (c) values (1);""",
    "auto increment": """
        create table t (id int auto_increment primary key, a text) engine=MyISAM auto_increment=5;
        insert into t values (null, 'a'), (0, 'b'), (20, 'c'), (null, 'd'), (3, 'e'), (null, 'f');
        insert into t (a) values ('g'), ('h');
        set sql_mode = 'NO_AUTO_VALUE_ON_ZERO'; insert into t values (0, 'i'), (null, 'j');""",
    "ignore and replace": """
        create table t (a varchar(9) primary key, b int, c varchar(9) collate utf8mb4_bin, unique (b), unique (c(2)));
        insert into t values ('é', 1, 'aa');
        insert ignore into t values ('E ', 2, 'bb'), ('f', 2, 'AA'), ('g', 2, 'cc'), ('h', null, 'cc'),
            ('i', null, 'aax');
        replace into t values ('j', 7, null), ('k', 8, null), ('J', 8, 'zz');
        insert low_priority ignore t value ('K', 9, null);
        create table u (a varchar(9) primary key, b int) charset latin1;
        insert ignore into u values ('a', 1), ('ä', 2), ('á', 3), ('Æ', 4), ('y', 5), ('ü', 6), ('å', 7), ('ø', 8);
        create table v (RowId int primary key, b blob, c int, unique (b(1), c));
        insert ignore into v values (9, 'ab', 1), (0, 'ac', 1), (1, 'Ab', 1), (9, 'z', 2),
            (2, 'a', null), (3, 'a', null);
        create table no_key (a int); replace into no_key values (1), (1);""",
    "comments": """
        # it's a comment
        create /* ; */ table t (a int, -- 'tis
            /*!50705 b int, */ /*!40101 c text, */ /*M!100100 d int, */ /*M!999999 e int, */ /*!80000 f int, */ g text);
        insert /*!40000 ignore */ into t values /* ( */ (1, /*!50705 2, */ /*!40101 '*/', */ 3, '/* -- #'), -- "
        (4 # '
        , "x" , /*! 5 */, '' ) /* ; */ ;
        /*!50700 drop table t */; /* the end */""",
    "delimiters": """
        create table t (a text);
        DELIMITER $$
        create procedure p() begin insert into t values ('no;'); delete from t; end$$
        insert into t values ('a$$;')$$
        insert into t values ('b')$$
        delimiter ;;
        insert into t values ('c');;
        DELIMITER ;
        insert into t values ('d;\\nDELIMITER x');""".replace("\n        ", "\n"),
    "odd names": """
        create table `a``b;'c` (`value` int, `values (` int, `é "` int, value2 int, `key` int, 1st int);
        insert into `a``b;'c` (value, `values (`, `é "`, 1st) values (1, 2, 3, 4);
        insert into `a``b;'c` (`key`) values (5);
        create table my_values (a int); insert into my_values(a) values(1); insert my_values values(2);
        create table value (a int); insert into `value` (a) values (1);""",
    "table options": """
        create table t (a int signed not null comment 'a, b' check (a > 0), b national char(3), c point, d json,
            e long varchar, f double precision, g serial, h varchar(3) binary, i int as (a + 1) persistent,
            constraint k unique key u (b(2) desc) using btree, key (a), fulltext (e), check (a < 9)
        ) engine=Aria page_checksum=1 comment='charset latin2' default charset=utf8mb3;
        create table p (a int) partition by hash (a) partitions 2; insert into p values (1);
        create unique index i on p (a); create index j on p (a); insert ignore into p values (1), (2);""",
    "phpMyAdmin": """-- phpMyAdmin SQL Dump
        SET SQL_MODE = "NO_AUTO_VALUE_ON_ZERO"; START TRANSACTION; SET time_zone = "+00:00";
        CREATE TABLE `t` (`id` int(11) NOT NULL, `a` text) ENGINE=InnoDB DEFAULT CHARSET=latin1;
        INSERT IGNORE INTO `t` (`id`, `a`) VALUES\r\n(0, 'it''s'),\r\n(2, 'b');
        CREATE TABLE `v` (`id` int(11)); DROP TABLE IF EXISTS `v`;
        CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`localhost` SQL SECURITY DEFINER VIEW `v` AS select `id` from `t`;
        ALTER TABLE `t` ADD PRIMARY KEY (`id`), ADD KEY `k` (`a`(3));
        ALTER TABLE `t` MODIFY `id` int(11) NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=9;
        ALTER TABLE `t` ADD CONSTRAINT `f` FOREIGN KEY (`id`) REFERENCES `t` (`id`) ON DELETE CASCADE; COMMIT;""",
    "Adminer": """-- Adminer 4.8.1 MySQL 8.0.36 dump
        SET NAMES utf8; SET foreign_key_checks = 0;
        CREATE TABLE `t` (`a` varbinary(9), `b` bit(4), `c` text); TRUNCATE `t`;
        INSERT INTO `t` (`a`, `b`, `c`) VALUES
        (UNHEX('00FF'),\tCONV('101', 2, 10) + 0,\t'UNHEX(''00'')'),
        (UNHEX(''),\tCONVERT(b'11', UNSIGNED),\tNULL);""",
    "HeidiSQL": """
        /*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */; /*!40101 SET NAMES utf8 */;
        /*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
        CREATE DATABASE IF NOT EXISTS `judge` /*!40100 DEFAULT CHARACTER SET utf8mb4 */; USE `judge`;
        CREATE TABLE IF NOT EXISTS `t` (`a` int(11) DEFAULT NULL, `b` blob); DELETE FROM `t`;
        INSERT INTO `t` (`a`, `b`) VALUES\r\n\t(1, _binary 0x00ff),\r\n\t(2, _binary '');
        /*!40101 SET SQL_MODE=IFNULL(@OLD_SQL_MODE, '') */;
        /*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;""",
}


@pytest.mark.parametrize("name", SHARED_DUMPS)
def test_public_dumps(mariadb, shared, name):
    mariadb.restore("judge", shared / "mysql" / name)
    assert_same(load((shared / "mysql" / name).read_bytes())[0], restored(mariadb, "judge"))


def test_two_exports_that_refer_to_each_other(mariadb, shared):
    files = [shared / f"mysql/dumps/{name}.sql" for name in ("divisions", "districts")]
    mariadb.restore("judge", *files)
    assert_same(load(*(file.read_bytes() for file in files))[0], restored(mariadb, "judge"))


def test_sakila_is_restored_but_for_what_its_trigger_adds(mariadb, shared):
    files = [shared / f"mysql/dumps/sakila-mv-{part}.sql" for part in ("schema", "data")]
    mariadb.restore("sakila", *files)
    tables, notices = load(*(file.read_bytes() for file in files))
    assert_same(tables, {**restored(mariadb, "sakila"), "film_text": []})
    assert any("ins_film" in notice and "did not run" in notice for notice in notices)


@pytest.mark.parametrize("name", CASES)
def test_cases(mariadb, name):
    assert_as_mariadb(mariadb, CASES[name])


def test_zero_dates_become_null_and_are_counted(mariadb):
    notices = assert_as_mariadb(
        mariadb,
        """create table t (a date not null, b datetime not null default '0000-00-00 00:00:00');
        insert into t (a) values ('0000-00-00'), ('2020-00-00'), ('2020-10-00'), ('2020-10-10');""",
    )
    assert notices == ["Zero dates, such as 0000-00-00, became NULL in t.a (3 rows), t.b (4 rows)."]


@pytest.mark.parametrize("charset", ["latin1", "latin2", "latin5", "latin7", "koi8r", "cp850", "cp852", "macroman"])
def test_every_byte_of_a_character_set(mariadb, charset):
    rows = b",".join(b"('a%c')" % byte for byte in range(128, 256))
    assert_as_mariadb(
        mariadb, b"set names %s; create table t (a text); insert into t values %s;" % (charset.encode(), rows)
    )


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--skip-extended-insert --complete-insert --hex-blob",
        "--default-character-set=latin1 --insert-ignore --compact",
        "--default-character-set=binary --replace --databases --routines",
        "--compatible=ansi --skip-opt",
        "--compatible=mysql40 --skip-quote-names --no-autocommit --skip-comments",
    ],
)
def test_random_strings_through_mariadb_dump(mariadb, options):
    chance = random.Random(options)
    pieces = [
        *"'\"\\`,;()\n\r\t\0\x1a %_#aé€\x81",
        "NULL",
        "),(",
        "--",
        "/*",
        "*/",
        "\\'",
        ";\nINSERT INTO `t` VALUES (",
    ]
    rows = [
        (
            number,
            "".join(chance.choices(pieces, k=chance.randrange(9))),
            chance.randbytes(chance.randrange(9)),
            number % 8,
        )
        for number in range(1500)
    ]
    mariadb.restore("original")
    with mariadb.connect("original") as connection, connection.cursor() as cursor:
        cursor.execute("create table t (id int primary key, a text, b blob, c set('x', 'y''', 'z')) charset latin1")
        cursor.executemany("insert into t values (%s, %s, %s, %s)", rows)
        cursor.execute("create view v as select id from t")
        cursor.execute("create trigger g before insert on t for each row set new.a = 'changed;'")
    command = [*mariadb.client("mariadb-dump"), *options.split(), "original"]
    dump = subprocess.run(command, check=True, capture_output=True).stdout
    tables, notices = load(b"set names latin1;" * ("--compact" in options) + dump)
    assert tables == {"t": rows}
    assert sorted(notices) == ["Skipped 1 trigger: g.", "Skipped 1 view: v."]
