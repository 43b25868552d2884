-- Made up for Coordscope. A few faults are planted, and Problems lists them.
CREATE TABLE `npc_list` (
  `npcid` int(10) unsigned NOT NULL,
  `name` varchar(24),
  `pos_rot` tinyint(3) unsigned NOT NULL,
  `pos_x` float(7,3) NOT NULL,
  `pos_y` float(7,3) NOT NULL,
  `pos_z` float(7,3) NOT NULL,
  PRIMARY KEY (`npcid`)
);

INSERT INTO `npc_list` VALUES (17965156,'Scout_Ilvane',56,37.500,-1.500,23.600);
INSERT INTO `npc_list` VALUES (17965157,'Ferryman_Osk',64,-120.000,-2.000,75.000);
INSERT INTO `npc_list` VALUES (17965158,'Net_Mender',0,-138.000,-2.000,58.000);
INSERT INTO `npc_list` VALUES (17965159,'Lantern_Keeper',128,-98.000,-2.400,52.000);
INSERT INTO `npc_list` VALUES (17965160,'Supply_Crate',0,-112.000,-2.000,36.000);
INSERT INTO `npc_list` VALUES (17965161,'Supply_Crate',0,-112.000,-2.000,36.000);
