"""How the app describes itself to Windows and macOS."""

from facts import COPYRIGHT, VERSION

_OWN_FILES = {"bayesmodel": "bayesgui model", "bayesproject": "bayesgui project"}
_OTHER_FILES = ["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods", "mdb", "accdb", "bif", "nbc"]
BUNDLE_NAME = "app.bayesgui"


def version_resource(name: str, description: str) -> object:
    from PyInstaller.utils.win32 import versioninfo as info  # It can be imported only on Windows.

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "bayesgui",
        "FileDescription": description,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
        "LegalCopyright": COPYRIGHT,
    }
    british_unicode = info.StringTable("080904B0", [info.StringStruct(*text) for text in texts.items()])
    translation = info.VarFileInfo([info.VarStruct("Translation", [0x0809, 0x04B0])])
    fixed = info.FixedFileInfo(filevers=numbers, prodvers=numbers)
    return info.VSVersionInfo(fixed, [info.StringFileInfo([british_unicode]), translation])


def info_plist() -> dict[str, object]:
    owned = [
        {
            "CFBundleTypeName": name,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [f"{BUNDLE_NAME}.{suffix}"],
        }
        for suffix, name in _OWN_FILES.items()
    ]
    accepted = {
        "CFBundleTypeName": "Table or model",
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
        "CFBundleTypeExtensions": _OTHER_FILES,
    }
    return {
        "NSHumanReadableCopyright": COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [*owned, accepted],
        "UTExportedTypeDeclarations": [_declared_type(suffix, name) for suffix, name in _OWN_FILES.items()],
    }


def _declared_type(suffix: str, name: str) -> dict[str, object]:
    return {
        "UTTypeIdentifier": f"{BUNDLE_NAME}.{suffix}",
        "UTTypeDescription": name,
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
    }
