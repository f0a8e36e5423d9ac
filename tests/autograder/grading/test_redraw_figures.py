def test_execute_redraws_the_figures_in_isolation(new_work, marked, tmp_path):
    work = new_work()
    del work.cells[work.at("ridge") :]
    work.insert(len(work.cells), f"print(6 * 7)\nopen({str(tmp_path / 'out')!r}, 'w')")
    work.insert(len(work.cells), "import os; os._exit(1)")
    work.insert(len(work.cells), "explore(lambda ax, n: ax.plot([0, n]), n=slider('n', 1, 5, 2))")
    assert "image/png" not in marked(work).notebook
    notebook = marked(work, execute=True).notebook
    assert notebook.count("image/png") == 3
    assert "42" in notebook and "PermissionError" in notebook and "crashed" in notebook
    assert not (tmp_path / "out").exists()
