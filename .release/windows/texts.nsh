; The installer's own texts, in English, Spanish and Brazilian Portuguese.

!insertmacro Text WelcomeTitle "Install Glifos" "Instalar Glifos" "Instalar o Glifos"
!insertmacro Text Welcome \
  "Glifos is a memory card game that a whole class plays together.$\n$\nInstalling it needs no administrator and no internet.$\n$\nIf you already have Glifos, it is closed and updated. Your records are kept." \
  "Glifos es un juego de cartas de memoria que toda la clase juega en conjunto.$\n$\nPara instalarlo no hace falta un administrador ni internet.$\n$\nSi ya tienes Glifos, se cierra y se actualiza. Tus datos se conservan." \
  "O Glifos é um jogo de cartas de memória que a turma inteira joga junta.$\n$\nA instalação não precisa de administrador nem de internet.$\n$\nSe você já tem o Glifos, ele será fechado e atualizado. Seus registros são mantidos."

!insertmacro Text InstalledTitle "Glifos is ready" "Glifos está listo" "O Glifos está pronto"
!insertmacro Text Installed \
  "Glifos is on your desktop and in the Start menu. It opens in your browser." \
  "Glifos está en tu escritorio y en el menú Inicio. Se abre en tu navegador." \
  "O Glifos está na sua área de trabalho e no menu Iniciar. Ele abre no seu navegador."
!insertmacro Text OpenNow "Open Glifos now" "Abrir Glifos ahora" "Abrir o Glifos agora"

!insertmacro Text RemoveTitle "Uninstall Glifos" "Desinstalar Glifos" "Desinstalar o Glifos"
!insertmacro Text Remove \
  "Glifos is closed and removed from this computer.$\n$\nYour records and their backups are kept, in this folder:$\n$\n${RECORDS}" \
  "Glifos se cierra y se quita de este equipo.$\n$\nTus datos y sus copias se conservan en esta carpeta:$\n$\n${RECORDS}" \
  "O Glifos será fechado e removido deste computador.$\n$\nSeus registros e os backups são mantidos nesta pasta:$\n$\n${RECORDS}"

!insertmacro Text RemovedTitle "Glifos is uninstalled" "Glifos se desinstaló" "O Glifos foi desinstalado"
!insertmacro Text Removed \
  "Your records are still in this folder:$\n$\n${RECORDS}$\n$\nIf you install Glifos again, it finds them. To erase them, and your pupils’ names with them, delete the folder." \
  "Tus datos siguen en esta carpeta:$\n$\n${RECORDS}$\n$\nSi vuelves a instalar Glifos, los encontrará. Para borrarlos, junto con los nombres de tus estudiantes, elimina la carpeta." \
  "Seus registros continuam nesta pasta:$\n$\n${RECORDS}$\n$\nSe você instalar o Glifos de novo, ele os encontrará. Para apagá-los, junto com os nomes dos seus alunos, exclua a pasta."

!insertmacro Text TooOld \
  "Glifos needs Windows 10 or newer." \
  "Glifos necesita Windows 10 o posterior." \
  "O Glifos precisa do Windows 10 ou mais recente."
!insertmacro Text ForeignFolder \
  "$INSTDIR holds another program. Install Glifos in a folder of its own." \
  "$INSTDIR contiene otro programa. Instala Glifos en una carpeta propia." \
  "$INSTDIR contém outro programa. Instale o Glifos em uma pasta só dele."
!insertmacro Text NotHere \
  "Glifos is not installed in $INSTDIR." \
  "Glifos no está instalado en $INSTDIR." \
  "O Glifos não está instalado em $INSTDIR."
!insertmacro Text InUse \
  "Some of Glifos’s files are still in use. Restart the computer, and uninstall Glifos again." \
  "Algunos archivos de Glifos siguen en uso. Reinicia el equipo y desinstala Glifos de nuevo." \
  "Alguns arquivos do Glifos ainda estão em uso. Reinicie o computador e desinstale o Glifos de novo."
