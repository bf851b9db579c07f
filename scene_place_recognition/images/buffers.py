"""Handling one large frame after another without asking the kernel for fresh memory each time."""


def reuse_large_buffers() -> None:
    """Make malloc keep a frame's buffers for the next frame, in place of a page fault for every 4 kB of each.

    Freeing a large block raises glibc's thresholds for returning memory to the kernel, up to 32 MiB: see mallopt(3).
    """
    bytes(32_000_000)
