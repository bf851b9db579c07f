"""Build the message packages that have no wheel, from the files in messages/, into this environment.

Only the tests need this, and only where ROS 2 comes from wheels. A package that can be imported is left alone.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np

PREFIX = Path(sys.prefix)

MANIFEST = """<package format="3">
  <name>{name}</name><version>0.0.0</version><description>For tests</description>
  <maintainer email="tests@example.org">tests</maintainer><license>Apache-2.0</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
"""

CMAKE_LISTS = """cmake_minimum_required(VERSION 3.20)
project({name})
find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)
file(GLOB messages RELATIVE ${{CMAKE_SOURCE_DIR}} msg/*.msg)
rosidl_generate_interfaces({name} ${{messages}} DEPENDENCIES std_msgs)
ament_package()
"""


def mend_include_paths():
    """The wheels' CMake files name the Python and numpy headers of the machine that built them."""
    for path in (PREFIX / "share").glob("*/cmake/*generator_py*.cmake"):
        text = re.sub(r'[^";]*/numpy/_?core/include', np.get_include(), path.read_text())
        text = re.sub(r'[^";]*/include/python3\.\d+', sysconfig.get_path("include"), text)
        path.unlink()  # it may be a hard link into an installer's cache
        path.write_text(text)


def build(package):
    environment = os.environ | {"AMENT_PREFIX_PATH": str(PREFIX), "PATH": f"{PREFIX / 'bin'}:{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as scratch:
        source = shutil.copytree(package, Path(scratch, package.name))
        (source / "package.xml").write_text(MANIFEST.format(name=package.name))
        (source / "CMakeLists.txt").write_text(CMAKE_LISTS.format(name=package.name))
        paths = [f"-DCMAKE_{kind}={PREFIX}" for kind in ("INSTALL_PREFIX", "PREFIX_PATH")]
        configure = [source, *paths, f"-DPython3_EXECUTABLE={sys.executable}", "-DBUILD_TESTING=OFF"]
        for arguments in (configure, ["--build", ".", "--target", "install"]):
            step = subprocess.run(["cmake", *arguments], cwd=scratch, env=environment, capture_output=True, text=True)
            if step.returncode:
                sys.exit(f"{step.stdout}{step.stderr}\nCould not build {package.name}")
    print(f"Built {package.name}")


if __name__ == "__main__":
    missing = [package for package in Path(__file__).with_name("messages").iterdir() if not find_spec(package.name)]
    mend_include_paths()
    with ThreadPoolExecutor() as pool:
        list(pool.map(build, missing))
