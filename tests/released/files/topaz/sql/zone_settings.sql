-- Made up for Coordscope. A few faults are planted, and Problems lists them.
CREATE TABLE `zone_settings` (
  `zoneid` int(10) unsigned NOT NULL,
  `name` tinytext NOT NULL,
  PRIMARY KEY (`zoneid`)
);

INSERT INTO `zone_settings` VALUES (290,'Sedgewater_Fen');
INSERT INTO `zone_settings` VALUES (291,'Glimmer_Hollow');
