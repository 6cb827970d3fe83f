"""What a school's IT must run so that Windows' firewall lets devices reach this computer."""

import sys
from pathlib import PureWindowsPath


def commands(port: int) -> list[str]:
    """For an administrator's command prompt. Empty on other systems."""
    return _netsh(_program(), port) if sys.platform == "win32" else []


def _netsh(program: PureWindowsPath, port: int) -> list[str]:
    # Windows answers its own prompt with a block rule unless an administrator allows the
    # program, and a block rule beats any allow rule. So the program's rules are deleted first.
    return [
        f'netsh advfirewall firewall delete rule name=all dir=in program="{program}"',
        'netsh advfirewall firewall add rule name="Glifos" dir=in action=allow '
        f'program="{program}" protocol=TCP localport={port}',
    ]


def _program() -> PureWindowsPath:
    """The process that listens. A virtual environment's python.exe only starts the real one."""
    started = PureWindowsPath(sys.executable)
    is_virtual = sys.prefix != sys.base_prefix
    return PureWindowsPath(sys.base_prefix, started.name) if is_virtual else started
