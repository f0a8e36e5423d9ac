#!/usr/bin/env bash
# Install a handout under Wine, on conda-forge's Windows Python, and run the student's commands.
# It needs wine, micromamba and this project's `mva` on the PATH.  Usage: try_on_windows.sh [FOLDER]
set -euo pipefail
mkdir -p "${1:-build/windows}" && cd "${1:-build/windows}"
# Wine 8 lacks calls that Python 3.12 makes, and numpy needs the C runtime that conda-forge brings.
export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d"

[ -d python ] || micromamba create -y -q -p "$PWD/python" --platform win-64 -c conda-forge python=3.11 pip
# Made from Linux, the environment has its pure-Python packages in Linux's place for them.
[ ! -d python/lib/python3.11 ] || cp -rn python/lib/python3.11/site-packages python/Lib/
windows() { wine python/python.exe "$@" </dev/null 2>&1 | cat; }
student() { windows -P -m mvalib.workbook.cli "$@"; }

rm -rf source course work
mva new source && mva course course --source source
(cd course && mva handout --to ../first.zip)
sed -i 's/60 animals/sixty animals/' source/example/s01_scaling.py
(cd course && mva course . --update && mva handout --to ../second.zip)

# The wheels are fetched from Linux, so that Wine needs no network.
python -m pip download -q --dest wheels --platform win_amd64 --python-version 3.11 --only-binary :all: \
    hatchling colorama numpy matplotlib click platformdirs ipython
export PIP_NO_INDEX=1 PIP_FIND_LINKS=wheels
windows -m pip install -q numpy matplotlib click platformdirs ipython
export PIP_NO_DEPS=1
windows -m pip install -q wheels/{hatchling,packaging,pathspec,pluggy,tomlkit,trove_classifiers}-*.whl
export PIP_NO_BUILD_ISOLATION=0
windows -m pip install -q --force-reinstall first.zip

student start --copy-only work
sed -i '0,/    raise NotImplementedError()/s//    return (X - X.mean(0)) \/ X.var(0)/' work/example.ipynb
(student check work/example.ipynb || true) | tee check.txt
grep -q "✗ X.1.*variance" check.txt
student update second.zip --work work
grep -q "sixty animals" work/example.ipynb && grep -q "X.var(0)" work/example.ipynb
echo "The student's commands work on Windows."
