@echo off
rem Runs the retry-census jar with a JVM that is set up for a short run.
rem   JAVA_HOME  the JDK to use; otherwise java on the PATH
rem   JAVA_OPTS  more options for the JVM, such as -Xmx256m
setlocal DisableDelayedExpansion

set "jar=%~dp0..\lib\retry-census.jar"
if not exist "%jar%" goto noJar

rem By its full path: cmd would first look in the current folder, which is the tree to be read.
set "java="
for %%j in (java.exe) do set "java=%%~$PATH:j"
if not defined JAVA_HOME goto chosen
set "java=%JAVA_HOME:"=%\bin\java.exe"
:chosen
if not defined java goto noJava
if not exist "%java%" goto noJava

rem A JVM that cannot start exits with 1, which here means findings. This only loads the main class.
"%java%" %JAVA_OPTS% --dry-run -jar "%jar%" >nul 2>&1
if errorlevel 1 goto oldJava

"%java%" -XX:TieredStopAtLevel=1 -XX:-UsePerfData %JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%

:noJar
echo retry-census: "%jar%" is missing 1>&2
exit /b 2

:noJava
echo retry-census: Java was not found: install JDK 17 or newer, or set JAVA_HOME 1>&2
exit /b 2

:oldJava
echo retry-census: "%java%" cannot run the jar: Java 17 or newer is needed, and JAVA_OPTS must suit it 1>&2
exit /b 2
