-- Made up for Coordscope.
local zoneObject = {}

zoneObject.onInitialize = function(zone)
    zone:registerCuboidTriggerArea(1, -146, -8, 66, -108, 4, 90) -- the ferry landing
    zone:registerCylindricalTriggerArea(2, 94, 84, 36) -- where the wisps sing
end

zoneObject.onTriggerAreaEnter = function(player, area)
    if area:getTriggerAreaID() == 1 then
        player:setPos(0, 4, 50, 64, xi.zone.GLIMMER_HOLLOW)
    end
end

return zoneObject
