import os
import signal

import pytest

from scene_place_recognition.errors import PlacesError
from scene_place_recognition.training.workers import process_map


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core has no workers")
def test_a_worker_that_is_killed_ends_the_job_with_one_line():
    parent = os.getpid()

    def job(number):
        if number == 3 and os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)  # as the kernel does when memory runs out

    with pytest.raises(PlacesError, match="worker process was killed"):
        list(process_map(job, range(20), batch_size=1))
