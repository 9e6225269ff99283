@echo off
rem Finds a Python that will do, and runs scripts\play with it.
if not exist "%~dp0scripts\play" (
  echo Unpack the ZIP first: right-click it and choose Extract All. Then start voiceref from the new folder.
  goto failed
)
for %%P in ("py -3.13" "py -3.12" "py -3.11" "py -3" "python") do (
  call %%~P "%~dp0scripts\systems.py" >nul 2>nul && set "PYTHON=%%~P" && goto play
)
echo voiceref needs Python 3.13. Get "Windows installer (64-bit)" from
echo https://www.python.org/downloads/windows/ and run it. Then start voiceref again.
goto failed

:play
call %PYTHON% "%~dp0scripts\play" %* && exit /b 0

:failed
pause
exit /b 1
