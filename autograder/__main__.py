"""`python -m autograder` is `mva`."""

from autograder.cli.main import main

if __name__ == "__main__":
    main(prog_name="mva")
