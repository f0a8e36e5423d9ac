"""`nbgrader export` writes the table that `mva export` does."""

from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from autograder.course.ordinary import graded_catalogue
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marksheet import marksheet
from autograder.lms.export import as_csv, full_table
from autograder.model.course import Course
from mvalib.errors import UserError
from mvalib.workbook.files import write_whole


class MarksExport(ExportPlugin):
    """The plug-in that makes `nbgrader export` write the course's marksheet."""

    def export(self, gradebook: Gradebook) -> None:
        """Write the marks of the chosen students and assignments as CSV."""
        try:
            course = Course.find(Path(self.parent.coursedir.root))
            catalogue = graded_catalogue(course, self.log.warning)
            with open_gradebook(course) as ours:
                sheet = marksheet(course, ours, catalogue)
            sheet = sheet.only([*map(str, self.student)], [*map(str, self.assignment)])
            write_whole(path := Path(self.to or "grades.csv"), as_csv(full_table(sheet)))
        except UserError as error:
            self.parent.fail("%s", error)
        if others := {found.name for found in gradebook.assignments} - {*catalogue.names}:
            stock = "--exporter=nbgrader.plugins.CsvExportPlugin"
            self.log.warning("This leaves out %s: for those, add %s", ", ".join(others), stock)
        self.log.info("Exported the marks to %s", path)
