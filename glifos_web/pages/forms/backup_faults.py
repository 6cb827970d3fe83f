"""Why a backup was refused, for the pages that take one."""

from flask_babel import gettext as _

from glifos_web.records.backups.backup_file import BadBackup, Fault


def explained(error: BadBackup) -> str:
    reasons = {
        Fault.EMPTY: _("That file is empty. Nothing was changed."),
        Fault.FOREIGN: _("That file is not a Glifos backup. Nothing was changed."),
        Fault.TRUNCATED: _(
            "That backup is incomplete, as if its copying was cut short. Nothing was changed."
        ),
        Fault.DAMAGED: _("That backup is damaged. Nothing was changed. Try an earlier one."),
        Fault.NEWER: _(
            "That backup comes from a newer version of Glifos. Nothing was changed. "
            "Update Glifos, and restore it then."
        ),
    }
    return str(reasons[error.fault])
