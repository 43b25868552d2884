-- Made up for Coordscope. A few faults are planted, and Problems lists them.
CREATE TABLE `mob_spawn_points` (
  `mobid` int(10) unsigned NOT NULL,
  `mobname` varchar(24),
  `polutils_name` varchar(50),
  `groupid` int(10) unsigned NOT NULL,
  `pos_x` float(7,3) NOT NULL,
  `pos_y` float(7,3) NOT NULL,
  `pos_z` float(7,3) NOT NULL,
  `pos_rot` tinyint(3) unsigned NOT NULL,
  PRIMARY KEY (`mobid`)
);

INSERT INTO `mob_spawn_points` VALUES (17965057,'Marsh_Drake','Marsh Drake',1,42.000,-1.500,18.000,8);
INSERT INTO `mob_spawn_points` VALUES (17965058,'Reed_Crab','Reed Crab',1,-60.631,-1.705,-45.000,77);
INSERT INTO `mob_spawn_points` VALUES (17965059,'Reed_Crab','Reed Crab',1,-81.281,-1.421,-34.666,24);
INSERT INTO `mob_spawn_points` VALUES (17965060,'Reed_Crab','Reed Crab',1,-68.294,-2.710,-64.428,48);
INSERT INTO `mob_spawn_points` VALUES (17965061,'Reed_Crab','Reed Crab',1,-56.039,-1.537,-26.787,29);
INSERT INTO `mob_spawn_points` VALUES (17965062,'Reed_Crab','Reed Crab',1,-95.543,0.639,-49.522,109);
INSERT INTO `mob_spawn_points` VALUES (17965063,'Reed_Crab','Reed Crab',2,-45.847,-2.850,-60.358,222);
INSERT INTO `mob_spawn_points` VALUES (17965064,'Reed_Crab','Reed Crab',2,-78.073,-1.327,-14.995,123);
INSERT INTO `mob_spawn_points` VALUES (17965065,'Bog_Wisp','Bog Wisp',2,105.752,-2.637,85.000,127);
INSERT INTO `mob_spawn_points` VALUES (17965066,'Bog_Wisp','Bog Wisp',2,82.053,-1.302,96.859,127);
INSERT INTO `mob_spawn_points` VALUES (17965067,'Bog_Wisp','Bog Wisp',2,96.958,0.307,62.704,127);
INSERT INTO `mob_spawn_points` VALUES (17965068,'Bog_Wisp','Bog Wisp',2,111.022,-2.505,105.902,127);
INSERT INTO `mob_spawn_points` VALUES (17965069,'Bog_Wisp','Bog Wisp',3,65.686,-2.107,79.810,127);
INSERT INTO `mob_spawn_points` VALUES (17965070,'Bog_Wisp','Bog Wisp',3,122.718,-0.490,67.375,127);
INSERT INTO `mob_spawn_points` VALUES (17965071,'Fen_Newt','Fen Newt',3,81.384,0.791,-75.000,203);
INSERT INTO `mob_spawn_points` VALUES (17965072,'Fen_Newt','Fen Newt',3,56.292,-2.802,-62.443,113);
INSERT INTO `mob_spawn_points` VALUES (17965073,'Fen_Newt','Fen Newt',3,72.074,-2.814,-98.607,68);
INSERT INTO `mob_spawn_points` VALUES (17965074,'Fen_Newt','Fen Newt',3,86.964,-1.842,-52.868,73);
INSERT INTO `mob_spawn_points` VALUES (17965075,'Fen_Newt','Fen Newt',4,38.961,-0.837,-80.495,157);
INSERT INTO `mob_spawn_points` VALUES (17965076,'Fen_Newt','Fen Newt',4,99.349,-0.759,-93.662,92);
INSERT INTO `mob_spawn_points` VALUES (17965077,'Old_Snapjaw','Old Snapjaw',4,-20.000,0.500,-110.000,200);
INSERT INTO `mob_spawn_points` VALUES (17965078,'Hooked_Eel','Hooked Eel',4,1.000,1.000,1.000,0);
INSERT INTO `mob_spawn_points` VALUES (17965079,'Drake_Whelp','Drake Whelp',4,0.000,0.000,0.000,0);
INSERT INTO `mob_spawn_points` VALUES (17965080,'Mire_Leech','Mire Leech',4,-25.000,0.200,30.000,300);
