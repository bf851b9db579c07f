"""The executables as separate processes on a private DDS domain, for the demo, the tests and the benchmarks."""

import fcntl
import os
import random
import shutil
import signal
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import rclpy
import yaml
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import QoSProfile

T = TypeVar("T")

DOMAINS = range(60, 102)  # safe ports, and clear of the low numbers that people give their robots
PATIENCE_S = 60.0
POLL_S = 0.02

_LOOPBACK = {"ROS_LOCALHOST_ONLY": "1"} if os.getenv("ROS_DISTRO") == "humble" else {}
_LOOPBACK |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}
_WAYS_OUT = (
    "ROS_STATIC_PEERS",
    "ROS_DISCOVERY_SERVER",
    "FASTRTPS_DEFAULT_PROFILES_FILE",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "CYCLONEDDS_URI",
)


class Program(subprocess.Popen[bytes]):
    """A process whose output is in a file."""

    def __init__(self, command: Sequence[str], log_file: Path, **options: Any) -> None:
        self._log_file = log_file
        with log_file.open("wb") as log:
            super().__init__(command, **{"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, **options})

    @property
    def log(self) -> str:
        return self._log_file.read_text(errors="replace")

    def interrupt(self) -> int:
        """Press Ctrl-C, and return the exit status."""
        self.send_signal(signal.SIGINT)
        try:
            return self.wait(PATIENCE_S)
        finally:
            self.kill()


class Sandbox:
    """Starts programs, and has a node of its own, `node`, to talk to them. Its callbacks run only inside `wait`."""

    def __init__(self, folder: Path, node: Any, cleanup: ExitStack) -> None:
        self.node = node
        self.programs: list[Program] = []
        self._folder = folder
        self._cleanup = cleanup
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(node)
        cleanup.callback(self._executor.shutdown)

    def run(self, executable: str, *arguments: object, env: Mapping[str, str] | None = None, **options: Any) -> Program:
        """Start an installed executable. It is interrupted when the sandbox closes. `options` are Popen's."""
        path = shutil.which(executable, path=sysconfig.get_path("scripts")) or executable
        settings = {"ROS_DOMAIN_ID": str(self.node.context.get_domain_id()), "ROS_LOG_DIR": str(self._folder)}
        log_file = self._folder / f"{len(self.programs)}_{Path(executable).name}.log"
        environment = {**os.environ, **settings, **(env or {})}
        self.programs.append(Program([path, *map(str, arguments)], log_file, env=environment, **options))
        self._cleanup.callback(self.programs[-1].interrupt)
        return self.programs[-1]

    def run_node(
        self, executable: str, parameters: Mapping[str, Any], remap: Mapping[str, str] | None = None, **options: Any
    ) -> Program:
        """Start a node. The remapping of `__ns` is its namespace."""
        file = self._folder / f"{len(self.programs)}_parameters.yaml"
        values = {name: str(value) if isinstance(value, Path) else value for name, value in parameters.items()}
        file.write_text(yaml.safe_dump({"/**": {"ros__parameters": {"use_sim_time": False, **values}}}))
        rules = [word for name, target in (remap or {}).items() for word in ("-r", f"{name}:={target}")]
        return self.run(executable, "--ros-args", "--params-file", file, *rules, **options)

    def listen(self, kind: type, topic: str, qos: QoSProfile | int = 1000) -> list[Any]:
        """Return a list that grows with the topic's messages."""
        messages: list[Any] = []
        self.node.create_subscription(kind, topic, lambda message: messages.append(message), qos)
        return messages

    def wait(self, condition: Callable[[], T], timeout_s: float = PATIENCE_S) -> T:
        """Run callbacks until `condition()` is true, and return its value."""
        deadline_s = time.monotonic() + timeout_s
        while not (value := condition()):
            if time.monotonic() > deadline_s:
                logs = "".join(f"\n--- {program.args!r}\n{program.log[-3000:]}" for program in self.programs)
                raise TimeoutError(f"nothing after {timeout_s:g} s{logs}")
            self._executor.spin_once(POLL_S)
        return value

    def call(self, kind: Any, service: str, **fields: Any) -> Any:
        """Call a service with a request made of `fields`, and return the response."""
        # A server drops its reply to a client that it has yet to find, which is likeliest while it starts.
        self.wait(lambda: service in dict(self.node.get_service_names_and_types()))
        client = self.node.create_client(kind, service)
        self.wait(client.service_is_ready)
        future = client.call_async(kind.Request(**fields))
        self.wait(future.done)
        self.node.destroy_client(client)
        return future.result()


@contextmanager
def sandbox(folder: Path) -> Iterator[Sandbox]:
    """Logs go to `folder`. This changes the process's environment for good, so that DDS stays on this machine."""
    for name in _WAYS_OUT:
        os.environ.pop(name, None)
    os.environ.update(_LOOPBACK, ROS_LOG_DIR=str(folder))
    with ExitStack() as cleanup:
        context = rclpy.Context()
        context.init(args=[], domain_id=_reserve_domain(cleanup))
        cleanup.callback(context.try_shutdown)
        node = rclpy.create_node("sandbox", context=context, start_parameter_services=False)
        cleanup.callback(node.destroy_node)
        yield Sandbox(folder, node, cleanup)


def _reserve_domain(cleanup: ExitStack) -> int:
    """Lock a file, since sandboxes in different network namespaces still meet in Fast DDS's shared memory."""
    for domain in random.SystemRandom().sample(DOMAINS, len(DOMAINS)):
        if str(domain) != os.getenv("ROS_DOMAIN_ID"):
            with suppress(OSError):
                lock = os.open(f"{tempfile.gettempdir()}/places_domain_{domain}", os.O_CREAT | os.O_NOFOLLOW, 0o444)
                cleanup.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return domain
    raise RuntimeError("every private DDS domain is in use")
