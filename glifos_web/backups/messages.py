"""Why a backup was refused, for the pages that take one."""

from flask_babel import gettext as _

from glifos_web.backups.backup_file import BackupFault, BadBackup


def explained(error: BadBackup) -> str:
    reasons = {
        BackupFault.EMPTY: _("That file is empty. Nothing was changed."),
        BackupFault.FOREIGN: _("That file is not a Glifos backup. Nothing was changed."),
        BackupFault.TRUNCATED: _(
            "That backup is incomplete, as if its copying was cut short. Nothing was changed."
        ),
        BackupFault.DAMAGED: _("That backup is damaged. Nothing was changed. Try an earlier one."),
        BackupFault.NEWER: _(
            "That backup comes from a newer version of Glifos. Nothing was changed. "
            "Update Glifos, and restore it then."
        ),
    }
    return str(reasons[error.fault])
