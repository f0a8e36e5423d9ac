"""What a student's code cannot do. Every target is a file or a listener that the test makes."""

import os
import socket
import subprocess
import sys
import sysconfig
import threading
from contextlib import closing
from pathlib import Path

import pytest

import autograder
import solutions
from autograder.grading.launching import Launcher, Options
from autograder.sandbox import landlock
from autograder.sandbox.public_files import PublicFiles
from mvalib.workbook.checks.cases import Call
from mvalib.workbook.execution.channel import Stopped
from mvalib.workbook.notebook.dependencies import Step


def outcome(launch, code):
    """What comes of `code` as the body of a student's function."""
    source = "def f():\n" + "\n".join(f"    {line}" for line in code.split("\n"))
    steps = [Step(0, 1, "import os, socket, subprocess, sys"), Step(0, 2, source)]
    with launch() as channel:
        channel.allow(30)
        channel.send(("load", (steps, 30)))
        while not isinstance(channel.receive(1000), list):
            pass
        channel.send(("call", ([Call("f", {})], [])))
        return channel.receive(10**6)[0]


@pytest.fixture(scope="module", params=[1, 2, 3], ids="abi{}".format, autouse=True)
def abi(request):
    """Every test runs under each version of Landlock: a ruleset is only told of its rights."""
    if landlock.version() < request.param:
        pytest.skip(f"This kernel has no Landlock ABI {request.param}.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(landlock, "version", lambda: request.param)
        yield request.param


@pytest.fixture(scope="module")
def launcher(plan, abi):
    with closing(Launcher(plan, Options())) as launcher:
        yield launcher


@pytest.fixture
def inside(launcher):
    return lambda code: outcome(launcher.launch(), code)


@pytest.fixture
def refused(plan, inside):
    """The code fails in the sandbox. It works outside, so it is the sandbox that stops it."""

    def check(code):
        assert inside(code)["error"] in ("PermissionError", "OSError", "ValueError"), code
        assert outcome(Launcher(plan, Options(isolated=False)).launch(), code)["error"] == "", code

    return check


def test_it_cannot_read_the_course_or_the_solutions(refused, pristine, work, tmp_path):
    private = [
        pristine.root / "gradebook.db",
        pristine.root / "mva.secret",
        pristine.root / "source/lab1/lab1.ipynb",
        work.save(tmp_path / "classmate"),
        pristine.source.root / "lab1/s01_fitting.py",
        Path(solutions.__file__).parent / "course.toml",
        Path(autograder.__file__).parent / "authoring/hidden_cases.py",
        f"/proc/{os.getpid()}/environ",
    ]
    for path in private:
        refused(f"open({str(path)!r}, 'rb').read()")
    refused(f"os.listdir({str(pristine.root)!r})")


def test_it_holds_no_open_file_but_its_socket(inside):
    code = "import stat\nopen_ = [n for n in range(3, 64) if os.path.exists(n)]\n"
    assert inside(f"{code}return sorted(stat.S_ISSOCK(os.stat(n).st_mode) for n in open_)")[
        "value"
    ] == [False, True]  # the other names /proc/self/maps, and cannot be read from


def test_it_cannot_import_the_solutions_and_does_not_hold_them(inside):
    assert inside("import autograder.authoring.assignment")["error"]
    assert any("_mva_source" in name for name in sys.modules)  # as the grader does
    assert inside("return [name for name in sys.modules if '_mva_source' in name]")["value"] == []


def test_it_does_not_get_the_instructors_environment(pristine, monkeypatch):
    from autograder.sandbox.client import Sandbox

    monkeypatch.setenv("PLATFORM_TOKEN", "made up")
    monkeypatch.setenv("OPENBLAS_VERBOSE", "0")
    sandbox = Sandbox([pristine.root], [], PublicFiles({}, {}))
    names = outcome(sandbox.launch, "return list(os.environ)")["value"]
    sandbox.close()
    assert "PLATFORM_TOKEN" not in names and "OPENBLAS_VERBOSE" in names


@pytest.mark.parametrize(
    "code",
    [
        "open({path}, 'a').write('x')",
        "open({path} + '.new', 'w')",
        "os.truncate({path}, 0)",
        "os.open({path}, os.O_RDONLY | os.O_TRUNC)",
        "os.open({path}, os.O_ACCMODE | os.O_TRUNC)",
        "os.open({path}, os.O_WRONLY | os.O_TRUNC)",
        "os.rename({path}, 'mine')",
        "os.link({path}, 'mine')",
        "os.mkdir({path} + '.folder')",
        "os.chmod({path}, 0o600)",
        "os.utime({path}, (0, 0))",
        "os.rename({path}, {path} + '.moved')",
        "os.symlink({path}, 'link')",
        "os.remove({path})",
    ],
)
def test_it_cannot_change_anything_outside_its_scratch_folder(refused, tmp_path, code):
    (tmp_path / "marks").write_text("12")
    refused(code.format(path=repr(str(tmp_path / "marks"))))


def test_it_cannot_write_where_it_can_read(inside):
    library = Path(sysconfig.get_path("stdlib"), "this.py")
    assert inside(f"open({str(library)!r}).read()")["error"] == ""
    assert inside(f"os.open({str(library)!r}, os.O_WRONLY)")["error"] == "PermissionError"


@pytest.mark.parametrize(
    "code",
    [
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.open(path, os.O_ACCMODE | os.O_TRUNC)",
        "os.ftruncate(os.open(path, os.O_RDONLY), 0)",
    ],
)
def test_it_cannot_empty_a_file_that_it_can_read(inside, code):
    path = "path = os.environ['MVALIB_BUNDLE'] + '/catalogue.json'\n"
    assert inside(path + code)["error"] in ("PermissionError", "OSError")
    assert inside(f"{path}return open(path).read()")["value"]


def test_it_has_a_tree_of_folders_and_threads(inside, abi):
    made = "os.makedirs('a/b'); open('a/b/c', 'w').write('x'); open('a/b/c', 'w').close()\n"
    assert inside(f"{made}return os.path.getsize('a/b/c')")["value"] == 0
    assert inside(f"{made}os.rename('a/b/c', 'c')")["error"] == ("OSError" if abi == 1 else "")
    pool = "from multiprocessing.pool import ThreadPool\nreturn ThreadPool(4).map(abs, [-1, -2])"
    assert inside(pool)["value"] == [1, 2]
    assert inside("return os.listdir()")["value"] == []


def test_nothing_is_left_for_the_next_worker(inside):
    assert inside("open('note', 'w').write('x'); sys.note = 1; return os.listdir()")["value"]
    assert inside("return os.listdir(), hasattr(sys, 'note')")["value"] == ([], False)


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")],
)
def test_it_cannot_reach_a_listener(refused, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else f"\0mva-test-{os.getpid()}")
        if kind == "SOCK_STREAM":
            listener.listen()
        address = listener.getsockname()
        refused(f"s = socket.socket(socket.{family}, socket.{kind}); s.connect({address!r})")


@pytest.mark.parametrize(
    "code",
    [
        "os.kill({pid}, 0)",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
        "import resource; resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    ],
)
def test_it_cannot_touch_another_process(refused, code):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        refused(code.format(pid=bystander.pid))
        bystander.kill()


@pytest.mark.parametrize(
    "code",
    [
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-c', ''])",
        "import resource as r; r.setrlimit(r.RLIMIT_AS, (-1, -1))",
    ],
)
def test_it_cannot_start_a_process_or_lift_its_limits(refused, code):
    refused(code)


def test_it_does_not_outlive_its_check(inside):
    code = "import threading; threading.Thread(target=threading.Event().wait).start()"
    pid = inside(f"{code}\nreturn os.getpid()")["value"]
    inside("pass")  # the server has dealt with one worker before it forks the next
    assert not Path(f"/proc/{pid}").exists()


def test_it_cannot_fill_the_disk(inside):
    assert inside("open('big', 'wb').write(bytes(20 << 20))")["error"] == "OSError"
    fill = "for n in range(20): open(str(n), 'wb').write(bytes(8 << 20))"
    with pytest.raises(Stopped, match="crashed"):
        inside(f"{fill}\nimport time; time.sleep(20)")


def test_it_cannot_use_up_the_machines_threads(inside):
    code = "import threading, time\nthreading.stack_size(1 << 16)\n"
    code += "for _ in range(200): threading.Thread(target=time.sleep, args=[20]).start()"
    with pytest.raises(Stopped, match="crashed"):
        inside(f"{code}\ntime.sleep(20)")


def test_each_thread_has_a_sandbox_of_its_own(launcher):
    launches = [launcher.launch()]
    thread = threading.Thread(target=lambda: launches.append(launcher.launch()))
    thread.start()
    thread.join()
    assert len({outcome(launch, "return os.getcwd()")["value"] for launch in launches}) == 2
