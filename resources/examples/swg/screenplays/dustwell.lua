-- Dustwell's night watch. Numbers are east, height and north; a cell other than 0 makes them its building's.
DustwellScreenPlay = CityScreenPlay:new {
	planet = "tessara",

	patrolMobiles = {
		{"watch", "night_watchman", 3549, 12, -4738, 60, 0, "", false},
	},

	patrolPoints = {
		watch = {
			{3556, 12, -4733, 0, true},
			{3586, 12, -4729, 0, false},
			{3583, 12, -4708, 0, true},
			{3552, 12, -4710, 0, false},
		},
	},
}

function DustwellScreenPlay:spawnMobiles()
	spawnMobile(self.planet, "fiddler", 60, 6, 0.6, -8, 45, 7000033)
end
