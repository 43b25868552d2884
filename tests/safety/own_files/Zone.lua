-- Made up for Coordscope: a Topaz zone script.
local zoneObject = {}

local patrolPath =
{
    { x = -20.5, y = 0, z = 14, rotation = 64, wait = 500 },
    { x = -8, y = 0, z = 22 },
    { x = 6.25, z = 18 },
}

local spawnPoints =
{
    { x = 30, y = 0, z = -12 },
    { x = 36, y = 0, z = -20 },
}

zoneObject.onInitialize = function(zone)
    zone:registerCuboidTriggerArea(1, -10, -5, -10, 10, 5, 10)
    zone:registerCylindricalTriggerArea(2, 40, 40, 8)
end

zoneObject.onZoneIn = function(player, prevZone)
    player:setPos(12.5, 0, -30, 192)
    player:setPos(0, 4, 60, 64, 291)
end

return zoneObject
