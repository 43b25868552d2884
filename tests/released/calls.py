"""The calls that are recorded for a release. Paths are in `files/`, which never changes but by growing.

A command is its arguments, with standard input after a `<`. A call of `viewer.api` is a Python expression.
"""

import struct

_SYSTEMS = ("blender", "fuel", "d3d9", "opengl", "gltf", "unity", "unreal", "godot", "source")
_FRONTS = [f"{system}.front" for system in _SYSTEMS if system not in ("d3d9", "opengl")]
_FRAMES = (
    *("swg.world", "swg.tile.6_2", "swg.wiki-tile.3_7", "topaz.world", "topaz.addon", "lfs.world", "lfs.raw"),
    *(*_SYSTEMS, *_FRONTS, "custom:right=-x,up=+y,forward=+z,unit=0.01,winding=cw,uv=top-left"),
)
_FLAT_FRAMES = ("corsixth.cpp", "corsixth.lua", "corsixth.screen")
_SCALES = ("compass", "math", "swg.yaw", "topaz.rotation", "lfs.heading")
_RULES = ("wiki", "topaz", "lsb2022", "lsb2026")
_TOWN = "swg/datatables/buildout/tessara"
_PLACED = (
    *(f"{_TOWN}/tessara_6_2.tab", f"{_TOWN}/tessara_1_2.tab", "swg/datatables/spawning/dustwell_starport.tab"),
    *("swg_forms/space.tab", "swg_forms/moon_5_5.iff", "swg_forms/moon.ws", "corsixth/larkfield.level"),
    *("topaz/sql/npc_list.sql", "topaz/data/zones/glimmer_hollow/mobs.yaml"),
    *("fuel/pickup.obj", "fuel/pickup_in_blender.gltf"),
    *("lfs/old.pth", "lfs/new.pth", "lfs/cones.lyt", "lfs/lap.raf", "lfs/recording.csv"),
)
_WHOLE = ("swg", "topaz", "corsixth")
_MOTION = struct.pack("<12f3i", 0.1, 0.2, 0.3, 1.5, 0.05, -0.02, 1, 2, 3, 10, 20, 0.5, 655360, -131072, 65536)
_CLASSIC = (struct.pack("<I", 1500) + _MOTION).hex()
_WITH_ID = _CLASSIC + "07000000"
_EVERY_BLOCK = (b"LFST" + struct.pack("<iI", 7, 1500) + _MOTION + struct.pack("<52f", *range(52))).hex()
_MISTAKES = (
    'swg.tile.6_2 swg.world --input "100 5 200" --got "100 5 200"',
    'swg.tile.6_2 swg.world --input "100 5 200" --got "2148 5 -5944"',
    'blender fuel --input "1.5 2.25 3.75" --got "1.5 3.75 2.25"',
    'blender unreal --input "1.5 2.25 3.75" --got "2.25 1.5 3.75"',
    'corsixth.cpp corsixth.lua --input "45 52" --got "45 52"',
    'blender fuel --input "1.5 2.25 3.75" --got "917.3 -44.1 80.9"',
    "compass lfs.heading --input 30 --got 0.5236",
    "compass topaz.rotation --input 30 --got 300",
)

COMMANDS = [
    "frames",
    *(f"convert {frame} compass 1.5 -2 30" for frame in _FRAMES),
    *(f"convert compass {frame} 1.5 -2 30" for frame in (*_FRAMES, *_FLAT_FRAMES)),
    *(f"convert {frame} corsixth.lua -232 1546" for frame in _FLAT_FRAMES),
    "convert swg.tile.6_2 swg.world 1513.607 5.639 1348.224 --explain",
    "convert corsixth.screen corsixth.lua -232 1546 --explain",
    'convert blender fuel "(1,5; 2; -3)"',
    "convert blender fuel < 1 2 3\n\n[4, 5, 6]\n",
    "convert blender fuel < 1 2 3\ncrab\n4 5 6\n",
    *("convert blender fuel 1 2", "convert blender fuel 1,234 2 3", "convert blender nowhere 1 2 3"),
    *(f"heading {source} {target} < 0\n1\n-3\n45\n180\n" for source in _SCALES for target in _SCALES),
    *("heading swg.yaw topaz.rotation -45", "heading swg.yaw nowhere 45"),
    *(f"{command} {path} --json" for command in ("list", "check") for path in (*_PLACED, *_WHOLE)),
    *(f"list {path}" for path in (_PLACED[0], "corsixth/larkfield.map", "topaz/sql/npc_list.sql", "lfs/cones.lyt")),
    f"check {_TOWN} swg/building_cells.sdb topaz/sql corsixth/larkfield.map",
    *("list nothing.tab", "check lfs/cut.pth", "check fuel/pickup.png", "nothing.tab", "window nothing.tab"),
    *(f"diagnose {mistake}{flag}" for mistake in _MISTAKES for flag in ("", " --json")),
    *(
        f"facing{flags} < 0 0 0 0 0 -3 4 192\n10 0 10 100 3 1 -7 30\n"
        for flags in ("", " --json", " --cone 128", *(f" --rules {rules}" for rules in _RULES))
    ),
    *("facing 0 0 0 0 0 -3 4 192 --rules topaz", "facing 1 2 3"),
    *(f"packet {digits}{flag}" for digits in (_CLASSIC, _WITH_ID, _EVERY_BLOCK) for flag in ("", " --json")),
    *(f"packet {_EVERY_BLOCK} --opts 1ff --json", f"packet --opts 0 --json < {_CLASSIC}\n{_WITH_ID}\n", "packet 00"),
    "mesh fuel/pickup.obj out/a.obj --from blender --to fuel",
    "mesh fuel/pickup.obj out/b.obj --from opengl --to custom:up=+y,forward=+z,unit=0.01,winding=cw,uv=top-left",
    "mesh fuel/pickup_in_blender.gltf out/c.glb --to fuel --apply",
    "mesh fuel/pickup_in_blender.gltf out/d.gltf --to unity --keep-front",
    "mesh fuel/pickup_in_blender.gltf out/e.glb --from blender:uv=top-left",
    *("mesh fuel/pickup.obj --from fuel", "mesh fuel/pickup.obj --from opengl", "mesh fuel/pickup.obj out/f.obj"),
    f"screenshot {_TOWN} -o out/a.png --size 700x500 --theme dark --at tessara_6_2.tab:3",
    "screenshot --output out/b.png --tab topaz --theme light",
    "screenshot -o out/c.png --size 1x1",
]

EXPRESSIONS = [
    'api.convert("blender", "fuel", (1, 2, 3))',
    'api.convert(source="corsixth.lua", target="corsixth.screen", points=[[(1, 1), (45, 52)]])',
    'api.convert("fuel", "blender", (1, 2))',
    'api.convert("fuel", "nowhere", (1, 2, 3))',
    'api.convert_heading("compass", "lfs.heading", 30)',
    'api.convert_heading(source="swg.yaw", target="topaz.rotation", headings=[0, 45, 90])',
    f'api.placements(path=Path("{_PLACED[0]}"))',
    'api.placements("topaz/sql/mob_spawn_points.sql")',
    'api.placements("nothing.tab")',
    f'api.check("{_TOWN}", Path("corsixth/larkfield.map"))',
    "api.check()",
]
