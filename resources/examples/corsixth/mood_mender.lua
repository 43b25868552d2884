-- The Mood Mender: a machine of Coordscope's own, written as CorsixTH's objects are.
-- The patient steps up to its booth, and a doctor works the desk beside it.

local object = {}
object.id = "mood_mender"
object.thob = 70
object.default_strength = 10

object.orientations = {
  north = {
    footprint = {
      {-1, -1, complete_cell = true}, {0, -1, need_north_side = true}, {1, -1, only_passable = true},
      {-1, 0, only_passable = true, need_west_side = true}, {0, 0, only_passable = true},
    },
    use_position = {-1, 0},
    use_position_secondary = {1, -1},
    -- The engine shifts the numbers above and not these, so they are written already shifted.
    handyman_position = {1, 1},
    render_attach_position = {0, -1},
  },
  east = {
    footprint = {
      {-1, -1, complete_cell = true}, {-1, 0, need_west_side = true}, {-1, 1, only_passable = true},
      {0, -1, only_passable = true, need_north_side = true}, {0, 0, only_passable = true},
    },
    use_position = {0, -1},
    use_position_secondary = {-1, 1},
    handyman_position = {1, 1},
    render_attach_position = {-1, 0},
  },
}

return object
