from autograder.sandbox import readable


def test_solutions_among_the_installed_packages_are_left_out(tmp_path, monkeypatch):
    site = tmp_path / "site-packages"
    for name in ("numpy", "solutions", "autograder", "course"):
        (site / name).mkdir(parents=True)
    (site / "solutions/course.toml").touch()
    (site / "link").symlink_to(site / "solutions")
    monkeypatch.setattr(readable, "import_folders", lambda: [site])
    granted = readable.readable([site / "course"])
    assert [path for path in granted if path.is_relative_to(tmp_path)] == [site / "numpy"]
