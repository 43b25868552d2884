-- Made up for Coordscope.
local entity = {}

local patrol =
{
    { x = -98, y = -2.4, z = 52, wait = 4000 },
    { x = -60, y = -2, z = 66 },
    { x = -24, y = -2, z = 44 },
    { rotation = 0, wait = 2500 },
    { x = -46, y = -2, z = 4 },
    { x = -98, y = -2, z = 2 },
}

entity.onSpawn = function(npc)
    npc:pathThrough(patrol, xi.path.flag.PATROL)
end

return entity
