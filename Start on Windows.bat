@echo off
rem Finds a Python that will do, and runs scripts\play with it.
setlocal
if not exist "%~dp0scripts\play" goto packed
set "PYTHON="
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3" "python") do if not defined PYTHON call :try %%P
if not defined PYTHON goto missing
call %PYTHON% "%~dp0scripts\play" %*
if %errorlevel% equ 0 exit /b 0
goto failed

:try
call %~1 "%~dp0scripts\systems.py" >nul 2>nul
if %errorlevel% equ 0 set "PYTHON=%~1"
goto :eof

:packed
echo Unpack the ZIP first: right-click it and choose Extract All. Then start voiceref from the new folder.
goto failed

:missing
echo voiceref needs Python 3.13. Get its "Windows installer (64-bit)" from
echo https://www.python.org/downloads/windows/ and run it. Then start voiceref again.

:failed
pause
exit /b 1
