"""Install a package as its user would, away from the checkout."""

import os
import subprocess
import sysconfig
import venv
import zipfile


class Installation:
    """A new environment in `home` that borrows our libraries, and nothing of the project."""

    def __init__(self, home):
        self.home = home
        venv.create(home / "env", symlinks=True)
        (self.site,) = (home / "env").glob("lib/*/site-packages")
        (self.site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
        self._environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | {
            "MVALIB_DATA": str(home / "empty"),
            "XDG_CACHE_HOME": str(home / "cache"),
            "PIP_NO_INDEX": "1",
        }

    def run(self, program, *arguments, cwd=".", code=0):
        """What a program of the environment prints, when run in a folder of `home`."""
        command = [self.home / "env/bin" / program, *map(str, arguments)]
        done = subprocess.run(
            command,
            cwd=self.home / cwd,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def install(self, package):
        options = ["--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile"]
        self.run("python", "-m", "pip", "install", *options, package)
        return self

    def install_handout(self, handout):
        with zipfile.ZipFile(handout) as archive:
            archive.extractall(self.home)
        return self.install("./mva-workbook")
