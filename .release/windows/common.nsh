; What Glifos.exe and the installer share. downloads.py defines VERSION and OUTPUT.

Target amd64-unicode
Name "Glifos"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true

!macro VersionInfo description
  ; Windows wants four numbers, so a suffix such as "rc1" is left out there.
  !searchparse "${VERSION}" "" MAJOR "." MINOR "."
  VIProductVersion "${MAJOR}.${MINOR}.0.0"
  VIAddVersionKey /LANG=0 "ProductName" "Glifos"
  VIAddVersionKey /LANG=0 "ProductVersion" "${VERSION}"
  VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
  VIAddVersionKey /LANG=0 "FileDescription" "${description}"
  VIAddVersionKey /LANG=0 "LegalCopyright" ""
!macroend

; NSIS picks the language by Windows' own, whatever its region, and falls back to English.
; The Spanish and the Portuguese are model-translated.
!macro Text name english spanish portuguese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SPANISHINTERNATIONAL} "${spanish}"
  LangString ${name} ${LANG_PORTUGUESEBR} "${portuguese}"
!macroend
