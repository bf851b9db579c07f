"""How the names of recordings end. Whatever can be opened as one is also kept from being overwritten."""

BAG_SUFFIXES = (".mcap", ".db3", ".bag", ".bag.active", ".mcap.zstd", ".db3.zstd")
VIDEO_SUFFIXES = ".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .mts .ts .3gp .wmv .ogv".split()  # noqa: SIM905
