-- Small tables of awkward values: NULLs, letter case, accents, trailing spaces, extreme integers and inexact floats.
CREATE TABLE `protein` (
  `id` int NOT NULL,
  `locus` varchar(20),
  `place` set('plastid','cytosol','Nucleus','cell plate','golgi'),
  `grade` enum('low','High','medium'),
  `n` int,
  `bits` bigint unsigned,
  `mass` decimal(7,2),
  `ave` float,
  `score` double,
  `seen` date,
  `share` float(4,1)
) DEFAULT CHARSET=latin1;
INSERT INTO `protein` VALUES
(1,'AT1G01','plastid','low',3,5,1.50,0.8,0.8,'2020-01-31',0.8),
(2,'at1g01','plastid,cytosol','High',-7,18446744073709551615,-2.25,0.7,2.5,'2021-06-01',78.3),
(3,'AT1G01 ','Nucleus','medium',0,0,0.00,0.5,-0.5,NULL,0.0),
(4,'AT2G_5','','low',12,9223372036854775808,100.05,-1.25,0,'2020-01-31',-2.5),
(5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL),
(6,'Müller','cytosol,Nucleus,golgi','High',1,64,0.80,0.6,3.5,'1999-12-31',0.8),
(7,'myller','cell plate','medium',2,2,2.50,3,0.125,'2021-06-02',1.5),
(8,'','golgi','low',3,4664,7.00,0,12,'2020-02-29',0.1),
(9,'12abc','cytosol','High',64,1,-0.50,0.1,-3.75,'2021-06-01',3.0),
(10,'Émile','plastid','medium',-1,7,3.33,0.8,0.7,'2020-01-01',99.9),
(11,'cytosol','plastid,golgi',NULL,5,256,1.50,2.5,1,NULL,0.7),
(12,'Zeta%','cytosol','low',NULL,3,NULL,0.9,NULL,'2022-12-25',12.0);

CREATE TABLE `report` (
  `rid` int NOT NULL,
  `locus` varchar(20),
  `code` varchar(20) COLLATE utf8mb4_bin,
  `site` set('cytosol','golgi','plastid'),
  `n` tinyint,
  `paper` int unsigned
) DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `report` VALUES
(1,'at1G01','AT1G01','plastid',3,100),
(2,'AT1G01  ','at1g01','cytosol,plastid',127,100),
(3,'muller','Müller','golgi',-128,7),
(4,'EMILE','a,b,Cytosol','cytosol',0,0),
(5,NULL,NULL,NULL,NULL,NULL),
(6,'at2gx5','at1g01 ','',2,4000000000),
(7,'Straße','2.5','cytosol,golgi',2,7),
(8,'strase',' b ','plastid',1,3),
(9,'plastid,Golgi','golgi','cytosol',NULL,2);
