-- Made up for Coordscope: a Core3 screenplay over the example planet.
Dustwell = CityScreenPlay:new {
	planet = "tessara",
	patrolMobiles = {
		{"round", "guard", 3520, 12, -4790, 90, 0, "", false},
	},
	patrolPoints = {
		round = {{3520, 12, -4790, 0, true}, {3530, 12, -4780, 0, false}},
	},
	stationaryMobiles = {
		{1, 3550.5, 12, -4770, 180, 0, "calm"},
	},
}

function Dustwell:spawnMobiles()
	spawnMobile(self.planet, "trader", 60, 3570, 12, -4800, 45, 0)
	spawnMobile("tessara", "rat", 300, getRandomNumber(10) + 3580, 12, getRandomNumber(10) - 4760, 0, 0) -- roams
	spawnSceneObject("tessara", "object/tangible/crate.iff", 3560, 12, -4765, 0, math.rad(90))
	spawnSceneObject("tessara", "object/tangible/lamp.iff", 3565, 12, -4760, 0, 1, 0, 0, 0)
end
