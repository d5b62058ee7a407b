# Cross-compiles for 64-bit Windows with what packaging/windows/build-libraries puts in build-windows.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

cmake_path(SET windows_folder NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build-windows)
set(CMAKE_C_COMPILER ${windows_folder}/tools/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${windows_folder}/tools/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${windows_folder}/tools/bin/x86_64-w64-mingw32-windres)

set(CMAKE_FIND_ROOT_PATH ${windows_folder}/libraries)
set(CMAKE_PREFIX_PATH ${windows_folder}/libraries)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Qt's code generators run on this machine, so they come from a Qt for Linux of the same version.
set(QT_HOST_PATH ${windows_folder}/tools CACHE PATH "The Qt whose tools are run")
