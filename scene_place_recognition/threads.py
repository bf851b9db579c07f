"""One thread for each process: small matrices are faster that way, and idle BLAS threads spin."""

import os


def use_one_thread() -> None:
    """Limit BLAS and OpenCV. They read these variables as they load, so call this before importing them."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ[name] = "1"
