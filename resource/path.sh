# The same as path.dsv, for `colcon test`, which reads only shell hooks.
_colcon_prepend_unique_value PATH "$COLCON_CURRENT_PREFIX/lib/scene_place_recognition"
