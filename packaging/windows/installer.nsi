; Installs for the current user, so no administrator is needed.
; build.py defines VERSION, COPYRIGHT, WORK and INSTALLER, and writes removals.nsh.
; Paths have backslashes: NSIS on Linux takes either kind, but on Windows it can miss files after a slash.

; NSIS for Windows comes with a 32-bit installer only, and 64-bit wine cannot run that one.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh

!define APP "$INSTDIR\bayesgui.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\bayesgui"
; Exit codes, as Windows numbers these errors.
!define STILL_OPEN 32
!define CANNOT_WRITE 5
!define OLD_WINDOWS 1150

Name bayesgui
BrandingText "bayesgui ${VERSION}"
OutFile "${INSTALLER}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\bayesgui"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
AllowSkipFiles off

!define MUI_ICON "${WORK}\bayesgui.ico"
!define MUI_UNICON "${WORK}\bayesgui.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\welcome.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install bayesgui ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "bayesgui predicts pupils' results from a spreadsheet. Your data never leaves this \
computer.$\n$\nIt is installed for you alone, so you need no administrator. An earlier version is replaced, and \
your own files and settings are kept.$\n$\nIt is free software. Licences.txt, in its folder, has the details."
!define MUI_FINISHPAGE_TITLE "bayesgui is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. Saved models and projects open with a double-click."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "&Open bayesgui now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "The program will be removed. Your spreadsheets, models and projects are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName bayesgui
VIAddVersionKey FileDescription "bayesgui installer"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"

!macro GiveUp code message
  MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel ${code}
  Quit
!macroend

; Windows lets nobody write to a running program. It is never closed for the user, who may have unsaved work.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $R0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $R0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "bayesgui is still open. Save your work and close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${STILL_OPEN}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilUnused folder
  !insertmacro WaitUntilClosed "${folder}\bayesgui.exe"
  !insertmacro WaitUntilClosed "${folder}\bayesgui-cli.exe"
!macroend

!macro Associate kind
  WriteRegStr HKCU "Software\Classes\.bayes${kind}" "" "bayesgui.${kind}"
  WriteRegStr HKCU "Software\Classes\bayesgui.${kind}" "" "bayesgui ${kind}"
  WriteRegStr HKCU "Software\Classes\bayesgui.${kind}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "Software\Classes\bayesgui.${kind}\shell\open\command" "" '"${APP}" "%1"'
!macroend

!macro Dissociate kind
  DeleteRegKey HKCU "Software\Classes\bayesgui.${kind}"
  ReadRegStr $0 HKCU "Software\Classes\.bayes${kind}" ""
  ${If} $0 == "bayesgui.${kind}"
    DeleteRegKey HKCU "Software\Classes\.bayes${kind}"
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    !insertmacro GiveUp ${OLD_WINDOWS} "bayesgui needs Windows 10 or 11, 64-bit."
  ${EndIf}
FunctionEnd

; Tried before the earlier version is removed, so that a wrong folder costs nothing.
Function MakeFolder
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro GiveUp ${CANNOT_WRITE} "The folder $INSTDIR cannot be written to."
  ${EndIf}
  Delete $0
FunctionEnd

; Its own uninstaller knows its files, so no old library is left among the new ones.
Function RemoveEarlierVersion
  Pop $0
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\Uninstall bayesgui.exe"
    !insertmacro WaitUntilUnused $0
    DetailPrint "Removing the earlier version"
    ExecWait '"$0\Uninstall bayesgui.exe" /S _?=$0'
    Delete "$0\Uninstall bayesgui.exe"
    RMDir $0
  ${EndIf}
FunctionEnd

Function ListAmongApps
  WriteRegStr HKCU "${LISTING}" DisplayName bayesgui
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${LISTING}" Publisher "The bayesgui contributors"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall bayesgui.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall bayesgui.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
FunctionEnd

Section
  Call MakeFolder
  !insertmacro WaitUntilUnused $INSTDIR
  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  Push $0
  Call RemoveEarlierVersion
  Push $INSTDIR
  Call RemoveEarlierVersion

  SetOutPath "$INSTDIR"
  ; First, so that an installation that fails half way can still be removed.
  WriteUninstaller "$INSTDIR\Uninstall bayesgui.exe"
  Call ListAmongApps
  File /r "${WORK}\bayesgui\*"

  CreateShortcut "$SMPROGRAMS\bayesgui.lnk" "${APP}" "" "" "" "" "" "Predict pupils' results from a spreadsheet"
  !insertmacro Associate model
  !insertmacro Associate project
  ${RefreshShellIcons}
SectionEnd

Section Uninstall
  !insertmacro WaitUntilUnused $INSTDIR
  !include /CHARSET=UTF8 "${WORK}\removals.nsh"
  Delete "$INSTDIR\Uninstall bayesgui.exe"
  RMDir "$INSTDIR"

  Delete "$SMPROGRAMS\bayesgui.lnk"
  !insertmacro Dissociate model
  !insertmacro Dissociate project
  DeleteRegKey HKCU "${LISTING}"
  ${RefreshShellIcons}
SectionEnd
