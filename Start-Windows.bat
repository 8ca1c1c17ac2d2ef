@echo off
rem Double-click this to start the referee. It finds a Python or fetches one, sets up, and opens the dashboard.
setlocal
title Giant Four referee
cd /d "%~dp0"
if not exist "scripts\start.py" goto still_zipped

call :find_python
if defined PYTHON goto start
echo This computer has no Python that suits, so one is being fetched into this folder.
set "UV_UNMANAGED_INSTALL=%~dp0.python\uv"
powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if not exist ".python\uv\uv.exe" goto no_python
".python\uv\uv.exe" python install 3.13 --install-dir .python --no-bin --no-registry
call :find_python
if not defined PYTHON goto no_python

:start
%PYTHON% scripts\start.py %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo The referee has stopped, for the reason above. Put that right, and double-click this file again.
goto fail

:still_zipped
echo This file is still inside the ZIP. Right-click the ZIP, choose Extract All, and double-click it in the new folder.
goto fail

:no_python
echo No Python could be fetched. Check the internet connection, and double-click this file again.
echo Or install Python 3.13 from python.org first.

:fail
pause
exit /b 1

:find_python
set "PYTHON="
for /d %%F in (.python\cpython-*) do call :try %%F\python.exe
call :try py -3
call :try python
exit /b

:try
if defined PYTHON exit /b
%* scripts\start.py --check-python >nul 2>&1
if "%errorlevel%"=="0" set "PYTHON=%*"
exit /b
