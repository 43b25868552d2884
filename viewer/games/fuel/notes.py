"""What the community wiki teaches, beside what holds."""

from viewer.games.inspection import Facts

WIKI_NOTES = Facts(
    "The wiki, and what holds",
    (
        ("to FUEL", "Turn -90° about X, reverse every face and take 1 - V. No axis is negated afterwards."),
        ("everywhere", "Positions, normals, tangents, quaternions and matrices all need converting."),
        ("to Direct3D 9", "Negate z and keep the order. The wiki credits the projection matrix, which is unverified."),
        (
            "y/z swap",
            "Wiki: it mirrors in the yz-plane. In fact it mirrors in FUEL's xy-plane, front for back. "
            "Either way the mirror stands in for reversing the faces.",
        ),
        (
            "winding",
            "Wiki: a change of hand reverses faces unless it negates z. In fact no axis is special: reverse when one "
            "system's fronts run clockwise and the other's do not. Neither hand has a winding of its own.",
        ),
        (
            "+90° on load",
            "Wiki: FUEL turns a mesh +90° as it loads it. No known tool bears that out, so it is not done.",
        ),
        ("sideways", "Wiki: you may model with Y up instead. That settles the axes, but not the face order or V."),
        (
            "object transform",
            "Bake it in, as Blender's Apply menu does: points by the whole matrix, tangents by its 3x3, and normals "
            "by the inverse transpose. A mirror also reverses the faces.",
        ),
        (
            "x/z swap",
            "Wiki: swap x and z of normals and tangents. That is probably only the order of the packed bytes "
            "(unverified), so the numbers in an OBJ or glTF are not swapped.",
        ),
        (
            "w byte",
            "Wiki: mesh shaders ignore it, and others read a scale from -1 to 1, handedness or occlusion (unverified).",
        ),
        ("debug menu", "It lists x, z, y, so that FUEL seems Z-up. Copied into Blender, it swaps north and south."),
    ),
)
