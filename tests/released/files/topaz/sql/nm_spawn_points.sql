-- Made up for Coordscope. A few faults are planted, and Problems lists them.
CREATE TABLE `nm_spawn_points` (
  `mobid` int(10) unsigned NOT NULL,
  `pos` tinyint(3) unsigned NOT NULL,
  `pos_x` float(7,3) NOT NULL,
  `pos_y` float(7,3) NOT NULL,
  `pos_z` float(7,3) NOT NULL,
  PRIMARY KEY (`mobid`,`pos`)
);

INSERT INTO `nm_spawn_points` VALUES (17965077,0,-20.000,0.500,-110.000);
INSERT INTO `nm_spawn_points` VALUES (17965077,1,-62.000,0.300,-122.000);
INSERT INTO `nm_spawn_points` VALUES (17965077,2,14.000,0.400,-132.000);
