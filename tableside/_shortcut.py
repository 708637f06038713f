"""A launcher with an icon. It opens a terminal's window, and closing that stops Tableside.

pyshortcuts would do this, but for a path with a space in it.
"""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import platformdirs
from PIL import Image

from scorekeeper.errors import Refused
from scorekeeper.storage.files import disk_errors, make_folder, write_whole

_ARGUMENTS = "-P", "-m", "tableside", "play"
# The paths come by the environment, so that none is read as PowerShell.
_MAKE_LINK = """
foreach ($place in 'Desktop', 'Programs') {
  $path = Join-Path ([Environment]::GetFolderPath($place)) 'Tableside.lnk'
  $link = (New-Object -ComObject WScript.Shell).CreateShortcut($path)
  $link.TargetPath = $env:LINK_TARGET
  $link.Arguments = $env:LINK_ARGUMENTS
  $link.IconLocation = $env:LINK_ICON
  $link.Save()
}
"""


def add_launcher(home: Path) -> str:
    """Add it, or bring it up to date, and return where it is, in words."""
    match sys.platform:
        case "win32":
            return _for_windows(home)
        case "darwin":
            return _for_macos(Path.home() / "Applications" / "Tableside.app" / "Contents")
    return _for_linux(home)


def _for_linux(home: Path) -> str:
    # The Desktop Entry Specification undoes a string's escapes first, and then an argument's.
    python = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    entry = (
        "[Desktop Entry]\nType=Application\nName=Tableside\nCategories=Game;\nTerminal=true\n"
        f'Icon={_icon(home / "icon.png")}\nExec="{python}" {" ".join(_ARGUMENTS)}\n'
    )
    _write(platformdirs.user_data_path("applications") / "tableside.desktop", entry)
    return "among your applications"


def _for_macos(bundle: Path) -> str:
    _icon(bundle / "Resources" / "Tableside.icns")
    play = bundle / "Resources" / "Tableside.command"
    _write(play, f"#!/bin/sh\nexec {shlex.join([sys.executable, *_ARGUMENTS])}\n")
    _write(bundle / "MacOS" / "Tableside", f"#!/bin/sh\nexec open {shlex.quote(str(play))}\n")
    names = dict.fromkeys(("CFBundleName", "CFBundleExecutable", "CFBundleIconFile"), "Tableside")
    write_whole(bundle / "Info.plist", plistlib.dumps(names | {"CFBundlePackageType": "APPL"}))
    return "in the Applications folder of your home folder"


def _for_windows(home: Path) -> str:
    link = {
        "LINK_TARGET": sys.executable,
        "LINK_ARGUMENTS": " ".join(_ARGUMENTS),
        "LINK_ICON": str(_icon(home / "icon.ico")),
    }
    script = f"$ErrorActionPreference = 'Stop'{_MAKE_LINK}"
    try:
        command = "powershell", "-NoProfile", "-NonInteractive", "-Command", script
        subprocess.run(command, env=os.environ | link, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refused("Windows would not make the shortcut: it needs PowerShell.") from error
    return "on the desktop and in the Start menu"


def _icon(path: Path) -> Path:
    """Save the icon, in the format that the path's suffix names."""
    make_folder(path.parent)
    with (files("webui") / "static" / "icon.png").open("rb") as file, disk_errors(path):
        Image.open(file).save(path)
    return path.absolute()


def _write(path: Path, text: str) -> None:
    make_folder(path.parent)
    write_whole(path, os.fsencode(text))
    with disk_errors(path):
        path.chmod(0o755)
