; The installer and uninstaller, for one user and with no choices. Neither touches the records.
; downloads.py defines PROGRAM, the folder to install, and KIBIBYTES, its size.

!include common.nsh
SetCompressor /SOLID lzma
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Glifos"
!define RECORDS "$LOCALAPPDATA\glifos"

InstallDir "$LOCALAPPDATA\Programs\Glifos"
InstallDirRegKey HKCU "${APPS_KEY}" "InstallLocation"
BrandingText "Glifos ${VERSION}"
AllowSkipFiles off
ShowInstDetails nevershow
ShowUninstDetails nevershow
!insertmacro VersionInfo "Glifos Setup"

!define MUI_ICON glifos.ico
!define MUI_UNICON glifos.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP sidebar.bmp
!define MUI_UNWELCOMEFINISHPAGE_BITMAP sidebar.bmp

!define MUI_WELCOMEPAGE_TITLE "$(WelcomeTitle)"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(InstalledTitle)"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Glifos.exe"
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!insertmacro MUI_PAGE_FINISH

!define MUI_WELCOMEPAGE_TITLE "$(RemoveTitle)"
!define MUI_WELCOMEPAGE_TEXT "$(Remove)"
!insertmacro MUI_UNPAGE_WELCOME
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(RemovedTitle)"
!define MUI_FINISHPAGE_TEXT "$(Removed)"
!insertmacro MUI_UNPAGE_FINISH

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SpanishInternational
!insertmacro MUI_LANGUAGE PortugueseBR
!include texts.nsh

!macro Refuse text
  MessageBox MB_ICONEXCLAMATION "${text}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

; Stops any Glifos that runs from $INSTDIR, and deletes the folders that the installer made.
; An upgrade does so too, so that no module of the older version stays behind.
!macro RemoveProgram
  SetDetailsPrint none
  ; A folder cannot be deleted while a process has it as its working folder.
  SetOutPath "$PROFILE"
  ${If} ${FileExists} "$INSTDIR\python\pythonw.exe"
    InitPluginsDir
    File "/oname=$PLUGINSDIR\stop.py" stop.py
    ExecWait '"$INSTDIR\python\pythonw.exe" "$PLUGINSDIR\stop.py"'
  ${EndIf}
  ; A virus scanner can hold a file for a moment.
  ${For} $0 1 10
    RMDir /r "$INSTDIR\python"
    ${IfNot} ${FileExists} "$INSTDIR\python"
      ${Break}
    ${EndIf}
    Sleep 500
  ${Next}
  RMDir /r "$INSTDIR\bin"
  RMDir /r "$INSTDIR\licenses"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    !insertmacro Refuse "$(TooOld)"
  ${EndIf}
  ; With /D=, the folder could be another program's, whose files RemoveProgram would delete.
  ${If} ${FileExists} "$INSTDIR\python"
  ${OrIf} ${FileExists} "$INSTDIR\bin"
  ${OrIf} ${FileExists} "$INSTDIR\licenses"
    ${IfNot} ${FileExists} "$INSTDIR\python\Lib\site-packages\glifos_web"
      ReadRegStr $0 HKCU "${APPS_KEY}" "InstallLocation"
      ${If} $0 != $INSTDIR
        !insertmacro Refuse "$(ForeignFolder)"
      ${EndIf}
    ${EndIf}
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram

  ; Registered first, so that an interrupted install can be repeated or uninstalled.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  WriteRegStr HKCU "${APPS_KEY}" "DisplayName" "Glifos"
  WriteRegStr HKCU "${APPS_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" "DisplayIcon" "$INSTDIR\Glifos.exe"
  WriteRegStr HKCU "${APPS_KEY}" "Publisher" "Glifos"
  WriteRegStr HKCU "${APPS_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${APPS_KEY}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${APPS_KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" "EstimatedSize" ${KIBIBYTES}
  WriteRegDWORD HKCU "${APPS_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${APPS_KEY}" "NoRepair" 1
  File /r "${PROGRAM}\*"

  ; The shortcuts' working folder. The browser inherits it, and would keep $INSTDIR in use.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\Glifos.lnk" "$INSTDIR\Glifos.exe"
  CreateShortcut "$DESKTOP\Glifos.lnk" "$INSTDIR\Glifos.exe"
SectionEnd

Function un.onInit
  ; $INSTDIR is wherever Uninstall.exe lies, and a stray copy must not delete what is beside it.
  ReadRegStr $0 HKCU "${APPS_KEY}" "InstallLocation"
  ${If} $0 != $INSTDIR
  ${AndIfNot} ${FileExists} "$INSTDIR\python\Lib\site-packages\glifos_web"
    !insertmacro Refuse "$(NotHere)"
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\python\*.dll"
    !insertmacro Refuse "$(InUse)"
  ${EndIf}
  Delete "$SMPROGRAMS\Glifos.lnk"
  Delete "$DESKTOP\Glifos.lnk"
  Delete "$INSTDIR\Glifos.exe"
  Delete "$INSTDIR\Uninstall.exe"
  ; Not recursive: whatever else the teacher keeps there stays.
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APPS_KEY}"
SectionEnd
