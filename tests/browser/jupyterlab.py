"""Drive JupyterLab in one tab, which is loaded once: that takes longer than most tests do."""

import nbformat

NOTEBOOK = "jupyterapp.shell.currentWidget"


class JupyterLab:
    """The `page` of a JupyterLab that serves `folder`."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, and wait for its end."""
        script = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def begin(self, name):
        """Start a command that will wait for the student."""
        self.page.evaluate("name => { jupyterapp.commands.execute(name); }", name)

    def open(self, path):
        self.command("docmanager:open", path=path.relative_to(self.folder).as_posix())
        self.wait_for_notebook()

    def wait_for_notebook(self):
        self.page.wait_for_selector(".jp-NotebookPanel:visible .jp-Cell")
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.ready")

    def open_cells(self, name, **sources):
        """Open a new notebook of these cells, whose ids are their names, and return its path."""
        cells = [nbformat.v4.new_code_cell(text, id=key) for key, text in sources.items()]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        path = self.folder / f"{name}.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        self.open(path)
        return path

    def close(self):
        """Stop the notebook's kernel, and close it without saving."""
        self.page.evaluate(
            f"""async () => {{
                const panel = {NOTEBOOK};
                await panel?.sessionContext?.shutdown();
                panel?.dispose();
            }}"""
        )

    def select(self, cell_id):
        """Scroll to a cell and return it. JupyterLab draws only the cells in view."""
        self.page.evaluate(
            f"""async id => {{
                const notebook = {NOTEBOOK}.content;
                notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id);
                await notebook.scrollToItem(notebook.activeCellIndex, 'start');
            }}""",
            cell_id,
        )
        return self.page.locator(".jp-NotebookPanel:visible .jp-Cell.jp-mod-active")

    def run(self, cell_id):
        """Run a cell, and return its output."""
        cell = self.select(cell_id)
        self.command("notebook:run-cell")
        return cell.locator(".jp-OutputArea")
