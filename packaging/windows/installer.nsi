; Installs Statewick for one user, so it needs no administrator. make-installer.cmake gives the defines.

Target amd64-unicode
Name Statewick
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Statewick"
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Statewick"
!define CLASSES "Software\Classes"
!define VERB "${CLASSES}\SystemFileAssociations\.json\shell\Statewick"
!define EDITOR "$INSTDIR\bin\statewick.exe"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    ; A file that only an earlier version had would be copied into games with the runtimes.
    IfFileExists "$INSTDIR\uninstall-statewick.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall-statewick.exe" /S _?=$INSTDIR'

    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall-statewick.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Statewick.lnk" "${EDITOR}"

    WriteRegStr HKCU "${ENTRY}" DisplayName Statewick
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${EDITOR}"
    WriteRegStr HKCU "${ENTRY}" Publisher "The Statewick authors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall-statewick.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

    WriteRegStr HKCU "${CLASSES}\Statewick.File" "" "Statewick file"
    WriteRegStr HKCU "${CLASSES}\Statewick.File\DefaultIcon" "" "${EDITOR},0"
    WriteRegStr HKCU "${CLASSES}\Statewick.File\shell\open\command" "" '"${EDITOR}" "%1"'
    WriteRegStr HKCU "${CLASSES}\.scenario\OpenWithProgids" Statewick.File ""
    ReadRegStr $0 HKCR .scenario ""
    StrCmp $0 "" 0 +2
    WriteRegStr HKCU "${CLASSES}\.scenario" "" Statewick.File
    ; Windows knows a file by its last ending alone, and .json belongs to other programs too.
    WriteRegStr HKCU "${CLASSES}\.json\OpenWithProgids" Statewick.File ""
    WriteRegStr HKCU "${VERB}" "" "Open in Statewick"
    WriteRegStr HKCU "${VERB}" Icon "${EDITOR},0"
    WriteRegStr HKCU "${VERB}" AppliesTo \
        'System.FileName:~>".fsm.json" OR System.FileName:~>".world.json" OR System.FileName:~>".balance.json"'
    WriteRegStr HKCU "${VERB}\command" "" '"${EDITOR}" "%1"'
    !insertmacro AnnounceFileTypes
SectionEnd

; It removes only what was installed, since the user may keep files of their own there.
Section Uninstall
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall-statewick.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Statewick.lnk"

    DeleteRegKey HKCU "${ENTRY}"
    DeleteRegKey HKCU "${VERB}"
    DeleteRegKey HKCU "${CLASSES}\Statewick.File"
    DeleteRegValue HKCU "${CLASSES}\.json\OpenWithProgids" Statewick.File
    DeleteRegValue HKCU "${CLASSES}\.scenario\OpenWithProgids" Statewick.File
    ReadRegStr $0 HKCU "${CLASSES}\.scenario" ""
    StrCmp $0 Statewick.File 0 +2
    DeleteRegValue HKCU "${CLASSES}\.scenario" ""
    !insertmacro AnnounceFileTypes
SectionEnd
